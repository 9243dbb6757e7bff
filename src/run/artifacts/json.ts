import { TextDecoder } from 'node:util';
import { Damage, type Format, type Validator } from './damage.ts';
import { JsonGrammar } from './json-grammar.ts';

const UTF_16_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
const UTF_8_MARK = Buffer.from('\ufeff');

/** Python writes the last three by default. They are not JSON, but they are no sign of a damaged file either. */
const SCALAR = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|Infinity|-Infinity)$/;
const SCALAR_CHARACTERS = /[\w.+-]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these inside a string.
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const LONGEST_ESCAPE = 6;
const LONGEST_SCALAR = 100_000;

/** Splits JSON or JSON Lines into tokens for the grammar. Unlike a parser it keeps no value, not even a string. */
export class JsonValidator implements Validator {
  readonly #grammar = new JsonGrammar();
  #decode: ((chunk: Buffer) => string) | undefined;
  #isInString = false;
  /** The start of an escape or a scalar that the last chunk ended in. */
  #carried = '';

  write(chunk: Buffer): void {
    const isFirst = this.#decode === undefined;
    this.#decode ??= decoderFor(chunk);
    const hasMark = isFirst && chunk.subarray(0, UTF_8_MARK.length).equals(UTF_8_MARK);
    this.#scan(this.#decode(hasMark ? chunk.subarray(UTF_8_MARK.length) : chunk));
  }

  end(): Format {
    if (!this.#isInString && SCALAR.test(this.#carried)) this.#grammar.take('scalar');
    else if (this.#isInString || this.#carried !== '') throw new Damage('JSON', 'it is cut short');
    return this.#grammar.end();
  }

  #scan(chunk: string): void {
    const text = this.#carried + chunk;
    this.#carried = '';
    for (let index = 0; index < text.length; ) {
      index = this.#isInString ? this.#scanString(text, index) : this.#scanToken(text, index);
    }
  }

  #scanToken(text: string, index: number): number {
    const character = text.charAt(index);
    switch (character) {
      case ' ':
      case '\t':
      case '\r':
        break;
      case '\n':
        this.#grammar.breakLine();
        break;
      case '"':
        this.#grammar.take('string');
        this.#isInString = true;
        break;
      case '{':
      case '}':
      case '[':
      case ']':
      case ':':
      case ',':
        this.#grammar.take(character);
        break;
      default:
        return this.#scanScalar(text, index);
    }
    return index + 1;
  }

  #scanScalar(text: string, start: number): number {
    const end = endOfMatch(SCALAR_CHARACTERS, text, start) ?? start;
    const word = text.slice(start, end);
    if (end === text.length && word.length < LONGEST_SCALAR) this.#carried = word;
    else if (SCALAR.test(word)) this.#grammar.take('scalar');
    else throw this.#grammar.fault();
    return end;
  }

  #scanString(text: string, start: number): number {
    const index = endOfMatch(PLAIN_CHARACTERS, text, start) ?? start;
    if (index === text.length) return index;
    if (text[index] === '"') {
      this.#isInString = false;
      return index + 1;
    }

    const afterEscape = endOfMatch(ESCAPE, text, index);
    if (afterEscape !== undefined) return afterEscape;
    if (text[index] !== '\\' || text.length - index >= LONGEST_ESCAPE) throw this.#grammar.fault();
    this.#carried = text.slice(index);
    return text.length;
  }
}

/** The syntax is all ASCII, so Latin-1 reads UTF-8 well enough. Windows PowerShell writes UTF-16 with a mark. */
function decoderFor(head: Buffer): (chunk: Buffer) => string {
  const encoding = UTF_16_MARKS[head.toString('hex', 0, 2)];
  if (encoding === undefined) return (chunk) => chunk.toString('latin1');
  const decoder = new TextDecoder(encoding);
  return (chunk) => decoder.decode(chunk, { stream: true });
}

function endOfMatch(stickyPattern: RegExp, text: string, start: number): number | undefined {
  stickyPattern.lastIndex = start;
  return stickyPattern.test(text) ? stickyPattern.lastIndex : undefined;
}
