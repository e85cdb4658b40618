import { element } from './element';

interface SliderOptions {
  values: readonly number[];
  start: number;
  format: (value: number) => string;
}

/** The box of switches and readings beside a game. Each control reports its first value at once. */
export class Panel {
  private readonly box: HTMLDetailsElement;

  constructor(title: string, about: string) {
    this.box = element('details', { open: true }, element('summary', {}, title), element('p', {}, about));
    document.body.append(element('aside', { className: 'panel' }, this.box));
    // After a click the keys go back to the game; someone who tabs through the panel keeps their place.
    let clicked = false;
    this.box.addEventListener('pointerdown', () => (clicked = true));
    this.box.addEventListener('keydown', () => (clicked = false));
    for (const type of ['change', 'toggle']) {
      this.box.addEventListener(type, () => clicked && this.box.querySelector<HTMLElement>(':focus')?.blur());
    }
  }

  toggle(label: string, checked: boolean, apply: (on: boolean) => void): void {
    const input = element('input', { type: 'checkbox', role: 'switch', checked, onchange: () => apply(input.checked) });
    this.box.append(element('label', { className: 'row' }, label, input));
    apply(checked);
  }

  /** The first choice is the one selected. */
  choice<Value extends string>(label: string, values: readonly Value[], apply: (value: Value) => void): void {
    const buttons = values.map((value, index) => {
      const input = element('input', {
        type: 'radio',
        name: label,
        checked: index === 0,
        onchange: () => apply(value),
      });
      return element('label', {}, input, value);
    });
    this.box.append(
      element('div', { className: 'row choice', role: 'radiogroup', ariaLabel: label }, label, ...buttons),
    );
    apply(values[0]);
  }

  /** Applies a value when the thumb is let go, since a new one may take a while. */
  slider(label: string, { values, start, format }: SliderOptions, apply: (value: number) => void): void {
    const shown = element('span');
    const input = element('input', { type: 'range', ariaLabel: label, max: `${values.length - 1}` });
    const show = () => (shown.textContent = input.ariaValueText = format(values[input.valueAsNumber]));
    input.valueAsNumber = values.indexOf(start);
    input.oninput = show;
    input.onchange = () => apply(values[input.valueAsNumber]);
    this.box.append(element('div', { className: 'row slider' }, label, shown, input));
    show();
    apply(start);
  }

  /** Help for those who have keys and a mouse. */
  hint(text: string): void {
    this.box.append(element('p', { className: 'hint' }, text));
  }

  /** Returns the function that sets the reading. */
  reading(label: string, layout: 'row' | 'sentence' = 'row'): (text: string) => void {
    const output = element('output', { ariaLabel: label, ariaLive: 'off' });
    this.box.append(element('div', { className: `reading ${layout}` }, label, output));
    return (text) => {
      if (output.value !== text) output.value = text;
    };
  }
}
