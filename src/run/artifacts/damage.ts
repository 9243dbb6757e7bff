export type Format = 'JSON' | 'JSON Lines' | 'gzip' | 'tar' | 'tar.gz' | 'zip';

/** A file is not whole, as opposed to our failing to read it. The message is a clause, such as "it is cut short". */
export class Damage extends Error {
  readonly format: Format;

  constructor(format: Format, message: string) {
    super(message);
    this.format = format;
  }
}

/** Takes a file's bytes in order, and throws `Damage` as soon as they cannot be right. */
export interface Validator {
  write(chunk: Buffer): void;
  end(): Format;
}
