import type { Table } from './csv.ts';
import { readJson, readJsonLines } from './json.ts';
import { decodeText } from './text.ts';
import type { XmlDocument } from './xml-path.ts';

/** Bytes, read in each format once and only when a rule asks. A reading rejects with `Unreadable`. */
export class Content {
  readonly bytes: Buffer;
  readonly #readings = new Map<string, Promise<unknown>>();
  #text: string | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** In NFC, since macOS tools write an accented letter as two characters. */
  text(): string {
    this.#text ??= decodeText(this.bytes).normalize();
    return this.#text;
  }

  json(): Promise<unknown> {
    return this.#once('json', async () => readJson(this.text()));
  }

  jsonLines(): Promise<unknown[]> {
    return this.#once('jsonl', async () => readJsonLines(this.text()));
  }

  csv(delimiter: string | undefined): Promise<Table> {
    return this.#once(`csv ${delimiter}`, async () => (await import('./csv.ts')).readCsv(this.text(), delimiter));
  }

  xml(): Promise<XmlDocument> {
    return this.#once('xml', async () => (await import('./xml.ts')).readXml(this.text()));
  }

  #once<Reading>(format: string, read: () => Promise<Reading>): Promise<Reading> {
    if (!this.#readings.has(format)) this.#readings.set(format, read());
    return this.#readings.get(format) as Promise<Reading>;
  }
}
