import type { Json } from '../json.ts';

/**
 * Ways to parse less of a line, for the layouts that hosts write today. Each pattern holds bare quotes, so it cannot
 * match inside a string. A line with other keys or spacing matches none, and is parsed whole.
 */

/** About a third of Claude Code's bytes are whole files, stored beside each edit and a second time beside each read. */
const BULK = [
  { start: '"toolUseResult":{"filePath":', end: '],"userModified":', filler: '[' },
  { start: '"toolUseResult":{"type":"text","file":{"filePath":', end: '","numLines":', filler: '"' },
].map(({ start, end, filler }) => ({ start: Buffer.from(start), end: Buffer.from(end), filler: Buffer.from(filler) }));

const MIN_BULKY_LINE = 4096;
/** Only a few short fields follow the bulk. */
const MAX_AFTER_BULK = 1024;

/** Only plain fields may come before the type, which proves that it is the record's own. */
const BOOKKEEPING = new RegExp(
  `${/^\{(?:"\w+":(?:"[^"\\]*"|\w+),){0,12}"type":"/.source}(?:${[
    /(file-history-snapshot|api-request[\w-]*)"/,
    /(progress)","data":\{"type":"(?:hook|mcp)_progress"/,
    /(event_msg)","payload":\{"type":"(?:token_count|agent_message|agent_reasoning)"/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})`,
);

/** The line without its copies of files, or nothing if it has none. */
export function withoutBulk(line: Buffer): Buffer | undefined {
  if (line.length < MIN_BULKY_LINE) return undefined;
  for (const { start, end, filler } of BULK) {
    const endAt = line.indexOf(end, line.length - MAX_AFTER_BULK);
    const startAt = endAt === -1 ? -1 : line.indexOf(start);
    if (startAt !== -1 && startAt + start.length <= endAt) {
      return Buffer.concat([line.subarray(0, startAt + start.length), filler, line.subarray(endAt)]);
    }
  }
  return undefined;
}

/** Many records hold no evidence. Of those it returns just the type, and of any other nothing. */
export function bookkeepingRecord(line: string): Json | undefined {
  const match = line.endsWith('}') ? BOOKKEEPING.exec(line) : null;
  return match === null ? undefined : { type: match[1] ?? match[2] ?? match[3] };
}
