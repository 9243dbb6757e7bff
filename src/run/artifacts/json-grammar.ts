import { Damage, type Format } from './damage.ts';

type Token = '{' | '}' | '[' | ']' | ':' | ',' | 'string' | 'scalar';
type Expected = 'value' | 'key' | 'colon' | 'comma' | 'line break';

/** The only thing that grows with the input is the stack of open brackets. */
const MAX_DEPTH = 1_000_000;

/** Checks the order of JSON's tokens. It takes one document, or several with a line each. */
export class JsonGrammar {
  readonly #closers: ('}' | ']')[] = [];
  #expected: Expected = 'value';
  /** After an opening bracket or a member, but not after a comma. */
  #mayClose = false;
  #line = 1;
  #documents = 0;
  #hasMultilineDocument = false;

  take(token: Token): void {
    const mayClose = this.#mayClose;
    this.#mayClose = false;

    if (mayClose && token === this.#closers.at(-1)) {
      this.#closers.pop();
      this.#endValue();
    } else if (this.#expected === 'value') this.#startValue(token);
    else if (this.#expected === 'key' && token === 'string') this.#expected = 'colon';
    else if (this.#expected === 'colon' && token === ':') this.#expected = 'value';
    else if (this.#expected === 'comma' && token === ',') this.#startMember();
    else throw this.fault();
  }

  breakLine(): void {
    if (this.#closers.length > 0) {
      if (this.#documents > 0) throw this.fault();
      this.#hasMultilineDocument = true;
    } else if (!this.#hasMultilineDocument) this.#expected = 'value';
    this.#line += 1;
  }

  end(): Format {
    if (this.#closers.length > 0) throw new Damage('JSON', 'it is cut short');
    if (this.#documents === 0) throw new Damage('JSON', 'it holds only white space');
    return this.#documents > 1 ? 'JSON Lines' : 'JSON';
  }

  fault(): Damage {
    return new Damage('JSON', `line ${this.#line} is not valid`);
  }

  #startValue(token: Token): void {
    if (token === 'string' || token === 'scalar') this.#endValue();
    else if (token === '{' || token === '[') this.#open(token === '{' ? '}' : ']');
    else throw this.fault();
  }

  #open(closer: '}' | ']'): void {
    if (this.#closers.push(closer) > MAX_DEPTH) throw new RangeError(`it nests more than ${MAX_DEPTH} levels deep`);
    this.#startMember();
    this.#mayClose = true;
  }

  #startMember(): void {
    this.#expected = this.#closers.at(-1) === '}' ? 'key' : 'value';
  }

  #endValue(): void {
    const isNested = this.#closers.length > 0;
    this.#expected = isNested ? 'comma' : 'line break';
    this.#mayClose = isNested;
    if (!isNested) this.#documents += 1;
  }
}
