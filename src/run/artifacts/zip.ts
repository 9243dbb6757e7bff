import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { type Entry, fromFdPromise, type ZipFile } from 'yauzl';
import { Damage, EmptyArchive, type Format } from './damage.ts';

const STORED = 0;
const DEFLATED = 8;
const MAX_NAME = 200;

/** Reads the index, and unpacks each member to compare its size and checksum. The file stays the caller's to close. */
export async function checkZip(file: FileHandle, signal: AbortSignal): Promise<Format> {
  // With names left as bytes, yauzl does not refuse those that would be unsafe to extract.
  const zip = await fromFdPromise(file.fd, { autoClose: false, decodeStrings: false }).catch((error) => {
    throw asDamage(error, 'it has no index at its end');
  });
  if (zip.entryCount === 0) throw new EmptyArchive();
  try {
    for await (const entry of zip.eachEntry()) {
      signal.throwIfAborted();
      await checkMember(zip, entry, signal).catch((error) => {
        throw asDamage(error, `its member ${nameOf(entry)} is damaged`);
      });
    }
  } catch (error) {
    throw asDamage(error, 'its index is damaged');
  }
  return 'zip';
}

async function checkMember(zip: ZipFile, entry: Entry, signal: AbortSignal): Promise<void> {
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
    // We cannot unpack it, but this shows that it lies where the index says, and within the file.
    await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    return;
  }

  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    signal.throwIfAborted();
    checksum = crc32(chunk, checksum);
  }
  if (checksum !== entry.crc32) throw new Error('wrong checksum');
}

function nameOf({ fileNameRaw }: Entry): string {
  return fileNameRaw.toString('utf8', 0, MAX_NAME);
}

/** A failed system call says nothing about the archive. */
function asDamage(error: unknown, message: string): unknown {
  const isSystemError = error instanceof Error && 'syscall' in error;
  return isSystemError || error instanceof Damage ? error : new Damage('zip', message);
}
