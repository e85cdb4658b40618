type Reading = (text: string) => void;

/** Milliseconds over which the readings are averaged. */
const PERIOD = 500;

/** Measures the time from frame to frame, and the part of it that the page's own code takes. */
export class FrameMeter {
  private periodStart?: number;
  private frameStart = 0;
  private busy = 0;
  private frames = 0;

  constructor(
    private readonly showFrame: Reading,
    private readonly showBusy: Reading,
  ) {}

  begin(): void {
    this.frameStart = performance.now();
    this.periodStart ??= this.frameStart;
    const elapsed = this.frameStart - this.periodStart;
    if (elapsed < PERIOD) return;
    this.showFrame(`${(elapsed / this.frames).toFixed(1)} ms`);
    this.showBusy(`${(this.busy / this.frames).toFixed(1)} ms`);
    this.periodStart = this.frameStart;
    this.busy = this.frames = 0;
  }

  end(): void {
    this.busy += performance.now() - this.frameStart;
    this.frames++;
  }
}
