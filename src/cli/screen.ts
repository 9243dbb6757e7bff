import { styleText } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';

/** Longer lines are hard to read, however wide the window. */
const MAX_WIDTH = 120;
/** With less room than this beside a label, the text goes under the label. */
const MIN_TEXT_WIDTH = 16;

/** Lays out text for one destination. */
export class Screen {
  readonly #width: number | undefined;
  readonly #hasColour: boolean;

  /** Without a width, lines are left whole for programs such as grep. */
  constructor({ width, hasColour }: { width?: number | undefined; hasColour: boolean }) {
    this.#width = width;
    this.#hasColour = hasColour;
  }

  static of(stream: NodeJS.WriteStream): Screen {
    const { COLUMNS, NO_COLOR, TERM } = process.env;
    const columns = (stream.isTTY && stream.columns) || Math.trunc(Number(COLUMNS));
    return new Screen({
      width: columns > 0 ? Math.min(columns, MAX_WIDTH) : undefined,
      hasColour: stream.isTTY === true && !NO_COLOR && TERM !== 'dumb',
    });
  }

  paint(style: Style, text: string): string {
    return this.#hasColour ? styleText(style, text, { validateStream: false }) : text;
  }

  fits(text: string): boolean {
    return this.#width === undefined || stringWidth(text) <= this.#width;
  }

  wrap(text: string): string[] {
    return wrapTo(text, this.#width);
  }

  /** Puts `text` after `label`, with its further lines indented to match. */
  hang(label: string, text: string): string[] {
    const indent = stringWidth(label);
    const room = this.#width === undefined ? undefined : this.#width - indent;
    if (room !== undefined && room < MIN_TEXT_WIDTH) {
      return [...(label.trim() === '' ? [] : this.wrap(label.trim())), ...this.wrap(text)];
    }
    return wrapTo(text, room).map((line, index) => (index === 0 ? label : ' '.repeat(indent)) + line);
  }

  /** Puts a bar before every line, so that foreign text cannot pass for the report's own. */
  quote(indent: string, line: string): string[] {
    const bar = `${indent}| `;
    const room = this.#width === undefined ? undefined : Math.max(this.#width - bar.length, MIN_TEXT_WIDTH);
    return wrapTo(line, room).map((part) => bar + part);
  }
}

function wrapTo(text: string, width: number | undefined): string[] {
  if (width === undefined || stringWidth(text) <= width) return [text];
  return wrapAnsi(text, width, { hard: true }).split('\n');
}
