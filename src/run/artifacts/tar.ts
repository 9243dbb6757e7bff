import { Damage, EmptyArchive, type Format, type Validator } from './damage.ts';

export const TAR_BLOCK = 512;

/** The start and end of each field in a header. */
const SIZE = [124, 136] as const;
const CHECKSUM = [148, 156] as const;
const MAGIC = [257, 262] as const;
const TYPE = 156;
/** GNU's sparse map may go on in further blocks. These flags say so, in the header and in each such block. */
const HEADER_HAS_MORE_MAP = 482;
const MAP_HAS_MORE_MAP = 504;
/** Links, devices, folders and FIFOs, whatever their size field says. */
const TYPES_WITHOUT_DATA = '123456';
const MAX_PAX_BYTES = 1024 * 1024;
const SPACE = 0x20;

export function looksLikeTar(head: Buffer): boolean {
  return head.length >= TAR_BLOCK && head.toString('latin1', ...MAGIC) === 'ustar' && hasRightChecksum(head);
}

/**
 * Follows the headers to the two empty blocks that close an archive.
 * Extractors forgive a missing end, and so would take an archive cut between two members for a whole one.
 */
export class TarValidator implements Validator {
  readonly #block = Buffer.alloc(TAR_BLOCK);
  #filled = 0;
  #position = 0;
  #dataLeft = 0;
  #emptyBlocks = 0;
  #isInSparseMap = false;
  /** The records of a pax header, which may give the size of the member after it. */
  #pax = '';
  #isInPax = false;

  write(chunk: Buffer): void {
    for (let offset = 0; offset < chunk.length && this.#emptyBlocks < 2; ) {
      const rest = chunk.subarray(offset);
      const taken = this.#dataLeft > 0 && !this.#isInSparseMap ? this.#takeData(rest) : this.#takeBlock(rest);
      offset += taken;
      this.#position += taken;
    }
  }

  end(): Format {
    if (this.#emptyBlocks < 2) throw new Damage('tar', 'it is cut short');
    if (this.#position === 2 * TAR_BLOCK) throw new EmptyArchive();
    return 'tar';
  }

  #takeData(bytes: Buffer): number {
    const taken = Math.min(this.#dataLeft, bytes.length);
    if (this.#isInPax && this.#pax.length < MAX_PAX_BYTES) this.#pax += bytes.toString('latin1', 0, taken);
    this.#dataLeft -= taken;
    return taken;
  }

  #takeBlock(bytes: Buffer): number {
    const start = this.#position - this.#filled;
    const taken = bytes.copy(this.#block, this.#filled);
    this.#filled = (this.#filled + taken) % TAR_BLOCK;
    if (this.#filled > 0) return taken;

    if (this.#isInSparseMap) this.#isInSparseMap = this.#block[MAP_HAS_MORE_MAP] !== 0;
    else if (this.#block.every((byte) => byte === 0)) this.#emptyBlocks += 1;
    else this.#readHeader(this.#block, start);
    return taken;
  }

  #readHeader(header: Buffer, start: number): void {
    const type = header.toString('latin1', TYPE, TYPE + 1);
    const paxSize = /(?:^|\n)\d+ size=(\d+)\n/.exec(this.#pax)?.[1];
    const size = paxSize === undefined ? readNumber(header.subarray(...SIZE)) : Number(paxSize);
    if (!hasRightChecksum(header) || !Number.isSafeInteger(size) || size < 0) {
      throw new Damage('tar', `there is no valid header at byte ${start}`);
    }

    this.#dataLeft = TYPES_WITHOUT_DATA.includes(type) ? 0 : Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
    this.#emptyBlocks = 0;
    this.#isInSparseMap = type === 'S' && header[HEADER_HAS_MORE_MAP] !== 0;
    this.#isInPax = type === 'x';
    this.#pax = '';
  }
}

/** The sum of the header's bytes, with spaces in place of the checksum itself. */
function hasRightChecksum(header: Buffer): boolean {
  let sum = 0;
  for (let index = 0; index < TAR_BLOCK; index += 1) {
    sum += index >= CHECKSUM[0] && index < CHECKSUM[1] ? SPACE : (header[index] ?? 0);
  }
  return sum === readNumber(header.subarray(...CHECKSUM));
}

/** Octal text or, after a first byte of 0x80, base 256. */
function readNumber(field: Buffer): number {
  if (field[0] === 0x80) return field.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  const digits = field.toString('latin1').replaceAll('\0', ' ').trim();
  return digits === '' ? 0 : Number.parseInt(digits, 8);
}
