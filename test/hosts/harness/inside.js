// Runs inside the namespace: node inside.js <socket> <port> <program> [arguments]
// It joins a loopback port to the test's own server, which listens on a socket file, and then runs the program.
import { spawn } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { pipeline } from 'node:stream';

const [socket, port, program, ...args] = process.argv.slice(2);

const addresses = Object.values(networkInterfaces()).flat();
if (addresses.some(({ internal }) => !internal) || process.ppid !== 1) {
  console.error('Refusing to start a host outside its own network and process namespace.');
  process.exit(1);
}

createServer((client) => pipeline(client, connect(socket), client, () => {})).listen(Number(port), '127.0.0.1', () => {
  spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
});
