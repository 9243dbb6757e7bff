import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { type Entry, fromFdPromise, type ZipFile } from 'yauzl';
import { Damage, type Format } from './damage.ts';

const STORED = 0;
const DEFLATED = 8;
const MAX_NAME = 200;

/** Reads the index, and unpacks each member to compare its size and checksum. The file stays the caller's to close. */
export async function checkZip(file: FileHandle, signal: AbortSignal): Promise<Format> {
  // With names left as bytes, yauzl does not refuse those that would be unsafe to extract.
  const zip = await fromFdPromise(file.fd, { autoClose: false, decodeStrings: false }).catch((error) => {
    throw asDamage(error, 'it has no index at its end');
  });

  let trouble = 'its index is damaged';
  try {
    for await (const entry of zip.eachEntry()) {
      signal.throwIfAborted();
      trouble = `its member ${nameOf(entry)} is damaged`;
      if (!(await isIntact(zip, entry, signal))) throw new Error('wrong checksum');
      trouble = 'its index is damaged';
    }
  } catch (error) {
    throw asDamage(error, trouble);
  }
  return 'zip';
}

async function isIntact(zip: ZipFile, entry: Entry, signal: AbortSignal): Promise<boolean> {
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
    // We cannot unpack it, but this shows that it lies where the index says, and within the file.
    await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    return true;
  }

  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    signal.throwIfAborted();
    checksum = crc32(chunk, checksum);
  }
  return checksum === entry.crc32;
}

function nameOf({ fileNameRaw }: Entry): string {
  return fileNameRaw.toString('utf8', 0, MAX_NAME);
}

/** A failed system call says nothing about the archive. */
function asDamage(error: unknown, message: string): unknown {
  return error instanceof Error && 'syscall' in error ? error : new Damage('zip', message);
}
