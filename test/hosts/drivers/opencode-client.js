// node opencode-client.js <opencode> <steps as JSON>
// Talks to an OpenCode server as its terminal does. A step is a prompt or "/compact", and the words that end its answer.
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

const PORT = 4096;
const POLL_MS = 200;
const [program, steps] = process.argv.slice(2);

async function request(path, body) {
  const options = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await fetch(`http://127.0.0.1:${PORT}${path}`, options)).json();
}

const server = spawn(program, ['serve', '--port', String(PORT)], { stdio: ['ignore', 'pipe', 'inherit'] });
server.on('exit', () => process.exit(1));
await new Promise((resolve) => server.stdout.on('data', (line) => /listening/.test(line) && resolve()));

const session = `/session/${(await request('/session', {})).id}`;
for (const { prompt, until = '' } of JSON.parse(steps)) {
  if (prompt === '/compact') await request(`${session}/summarize`, { providerID: 'anthropic', modelID: 'scripted' });
  else await request(`${session}/message`, { parts: [{ type: 'text', text: prompt }] });
  while (!JSON.stringify(await request(`${session}/message`)).includes(until)) await setTimeout(POLL_MS);
}
process.exit(0);
