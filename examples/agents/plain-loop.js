// saydid in a hand-written loop, with no SDK.
// It runs offline, in a scratch project: node examples/agents/plain-loop.js
import { openWatch } from 'saydid';
import { SCRIPT, scratchProject, show, showVerdict, TASK } from './project.js';

// A real model goes here: send it the messages, and give back its command or its answer.
const replies = [...SCRIPT];
const callModel = async (_messages) => replies.shift();

const format = { say: (content) => ({ role: 'user', content }), isUser: ({ role }) => role === 'user' };
const history = [];

const watch = await openWatch({ ...scratchProject(), goal: TASK });
let verdict = await runUntilAnswer(TASK);
while (verdict.feedback) verdict = await runUntilAnswer(verdict.feedback);
showVerdict(verdict);
await watch.close();

async function runUntilAnswer(prompt) {
  show('prompt', prompt);
  history.push(format.say(prompt));
  while (true) {
    const { command, answer } = await callModel(await watch.steer(history, format));
    history.push({ role: 'assistant', content: answer ?? command });
    if (answer) {
      show('agent', answer);
      return watch.finish(answer);
    }
    const output = await watch.shell(command);
    watch.observe({ tool: 'shell', input: command, output });
    history.push({ role: 'tool', content: output });
  }
}
