export type Format = 'JSON' | 'JSON Lines' | 'gzip' | 'tar' | 'tar.gz' | 'zip';

/** A file is not whole, as opposed to our failing to read it. The message is a clause, such as "it is cut short". */
export class Damage extends Error {
  readonly format: Format;

  constructor(format: Format, message: string) {
    super(message);
    this.format = format;
  }
}

/** An archive is whole and holds nothing, which is what `pg_dump | gzip` leaves when the dump fails at once. */
export class EmptyArchive extends Error {}

/** Takes a file's bytes in order, and throws `Damage` as soon as they cannot be right. */
export interface Validator {
  write(chunk: Buffer): void;
  end(): Format;
}
