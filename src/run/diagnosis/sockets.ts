import { readText } from '../system-files.ts';

export interface Socket {
  /** Such as "a TCP connection to 127.0.0.1:5432". */
  description: string;
  /** `unnamed`: a local client, or one of the pair that Node gives a child in place of a pipe. */
  role: 'server' | 'connection' | 'unnamed';
}

const TCP_SYN_SENT = '02';
const TCP_LISTEN = '0A';
const LOCAL_LISTEN = '00010000';

/** The sockets of a process's network namespace, by the target that their descriptors show. */
export function readSockets(pid: number): Map<string, Socket> {
  const rowsOf = (...tables: string[]): string[][] =>
    tables
      .flatMap((table) => readText(`/proc/${pid}/net/${table}`).split('\n').slice(1, -1))
      .map((line) => line.trim().split(/\s+/));
  const sockets = new Map<string, Socket>();
  for (const row of rowsOf('tcp', 'tcp6')) sockets.set(`socket:[${row[9]}]`, tcpSocket(row));
  for (const row of rowsOf('udp', 'udp6')) sockets.set(`socket:[${row[9]}]`, udpSocket(row));
  for (const row of rowsOf('unix')) sockets.set(`socket:[${row[6]}]`, localSocket(row));
  return sockets;
}

function tcpSocket([, local = '', remote = '', state]: string[]): Socket {
  if (state === TCP_LISTEN) return { description: `a TCP server listening on ${formatAddress(local)}`, role: 'server' };
  const article = state === TCP_SYN_SENT ? 'an unanswered' : 'a';
  return { description: `${article} TCP connection to ${formatAddress(remote)}`, role: 'connection' };
}

function udpSocket([, local = '', remote = '']: string[]): Socket {
  if (remote.endsWith(':0000')) return { description: `a UDP socket on ${formatAddress(local)}`, role: 'server' };
  return { description: `a UDP exchange with ${formatAddress(remote)}`, role: 'connection' };
}

function localSocket([, , , flags, , , , ...words]: string[]): Socket {
  if (words.length === 0) return { description: 'a local socket', role: 'unnamed' };
  const role = flags === LOCAL_LISTEN ? 'server' : 'connection';
  return { description: `the local socket ${words.join(' ')}`, role };
}

/** The kernel prints an address as 32-bit words in the machine's byte order, and a port, all in hexadecimal. */
export function formatAddress(text: string): string {
  const [words = '', port = ''] = text.split(':');
  const numbers = Uint32Array.from(words.match(/.{8}/g) ?? [], (word) => Number.parseInt(word, 16));
  const bytes = Buffer.from(numbers.buffer);
  const hex = bytes.toString('hex');

  const isIpv4 = bytes.length <= 4 || /^0{20}f{4}/.test(hex);
  // The URL parser writes an IPv6 address in its short form.
  const host = isIpv4 ? bytes.subarray(-4).join('.') : new URL(`http://[${hex.match(/.{4}/g)?.join(':')}]`).host;
  return `${host}:${Number.parseInt(port, 16)}`;
}
