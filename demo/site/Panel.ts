import { element } from './element';

type Apply = (value: number) => void;

interface SliderOptions {
  values: readonly number[];
  start: number;
  format: (value: number) => string;
}

/** After Back a page starts afresh, so the browser must not put its controls as they were. */
const FRESH = { autocomplete: 'off' } as const;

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
    for (const type of ['click', 'change', 'toggle']) {
      this.box.addEventListener(type, () => clicked && this.box.querySelector<HTMLElement>(':focus')?.blur());
    }
  }

  toggle(label: string, checked: boolean, apply: (on: boolean) => void): void {
    const input = element('input', {
      ...FRESH,
      type: 'checkbox',
      role: 'switch',
      checked,
      onchange: () => apply(input.checked),
    });
    this.box.append(element('label', { className: 'row' }, label, input));
    apply(checked);
  }

  /** The first choice is the one selected. */
  choice<Value extends string>(label: string, values: readonly Value[], apply: (value: Value) => void): void {
    const buttons = values.map((value, index) => {
      const input = element('input', {
        ...FRESH,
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

  /** Applies a value when the thumb is let go, since a new one may take a while. Returns what sets it. */
  slider(label: string, { values, start, format }: SliderOptions, apply: Apply): Apply {
    const shown = element('span');
    const input = element('input', { ...FRESH, type: 'range', ariaLabel: label, max: `${values.length - 1}` });
    const show = () => (shown.textContent = input.ariaValueText = format(values[input.valueAsNumber]));
    const set = (value: number) => {
      input.valueAsNumber = values.indexOf(value);
      show();
      apply(value);
    };
    input.oninput = show;
    input.onchange = () => apply(values[input.valueAsNumber]);
    this.box.append(element('div', { className: 'row slider' }, label, shown, input));
    set(start);
    return set;
  }

  /** A remark on the control before it. */
  note(text: string): void {
    this.box.append(element('p', {}, text));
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
