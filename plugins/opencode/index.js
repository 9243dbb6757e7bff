// saydid's plugin for OpenCode. It decides nothing: it tells saydid's hook what happens, and carries out the reply.
import { spawn } from 'node:child_process';

const HOOK_COMMAND = ['saydid', 'hook', 'opencode'];
const DEADLINE_MS = 30_000;
/** A stop may run the project's checks, which keep to a time budget of their own. */
const STOP_DEADLINE_MS = 900_000;
const OUR_WORDS = 'saydid:';
const WRITING_TOOLS = ['bash', 'shell', 'write', 'edit', 'multiedit', 'patch', 'apply_patch'];
/** `opencode run` exits as soon as the agent stops, and has no screen for notices. */
const IS_ONE_SHOT = process.argv.includes('run');
const RUN_FLAGS = /^--(?:auto|yolo|dangerously-skip-permissions|thinking|format=.*)$/;

export async function saydid({ client, directory }) {
  const sessions = new Map();
  const unawaited = new Set();
  let shell = process.env.SHELL;
  let shellPaths;
  let heldRun;

  /**
   * `texts` are those of the current step, and become the `answer` if it is the last. `settings` are those of the
   * latest prompt, such as its model. `goesOn` says that the agent continues by itself after the compaction.
   */
  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { id, source: 'resume', texts: [] });
    return sessions.get(id);
  }

  async function tell(session, type, details) {
    const agentId = session.parent && session.id;
    const reply = await callHook({ type, sessionId: mainOf(session).id, agentId, cwd: directory, ...details });
    shellPaths = reply.shellPaths ?? shellPaths;
    if (reply.notice) notify(reply.notice);
    return reply;
  }

  function notify(message) {
    if (IS_ONE_SHOT) console.error(message);
    else client.tui.showToast({ body: { message, variant: 'warning', duration: 15_000 } }).catch(() => {});
  }

  function send(session, part, options) {
    const body = { ...session.settings, parts: [{ type: 'text', ...part }], ...options };
    return client.session.prompt({ path: { id: session.id }, body });
  }

  /** What to send the agent back with, if anything. An agent that was interrupted has given no answer. */
  async function judgeAnswer(session) {
    const { answer: message, isRetry } = session;
    session.answer = undefined;
    return message === undefined ? undefined : (await tell(session, 'stop', { message, isRetry })).hold;
  }

  async function onIdle(session) {
    const { settings } = session;
    const text = session.parent ? undefined : await judgeAnswer(session);
    const hasUserSpoken = session.settings !== settings;
    if (text === undefined || hasUserSpoken) return;
    // The host does not show the prompt, and the user would wonder why the agent goes on.
    notify(text);
    if (IS_ONE_SHOT) heldRun = { session, text };
    else send(session, { text }).catch(() => {});
  }

  async function onPart(session, part) {
    if (part.type === 'compaction') session.goesOn = part.auto;
    if (part.type === 'step-start') Object.assign(session, { texts: [], answer: undefined });
    if (part.type === 'step-finish' && part.reason === 'stop' && session.texts.length > 0) {
      session.answer = session.texts.join('\n');
    }
    // No hook runs after a call that failed.
    if (part.state?.status === 'error') await tell(session, 'after_tool', { part, isTooLate: true });
  }

  async function onEvent({ type, properties: { info, part, sessionID } }) {
    if (type === 'session.created') {
      Object.assign(sessionOf(info.id), { source: 'startup', parent: info.parentID && sessionOf(info.parentID) });
    }
    if (type === 'message.part.updated') await onPart(sessionOf(part.sessionID), part);
    if (type === 'session.idle') await onIdle(sessionOf(sessionID));
  }

  async function onMessage({ sessionID }, { message, parts }) {
    const session = sessionOf(sessionID);
    const { agent, model, system, format } = message;
    session.settings = { agent, model, variant: model.variant, system, format };
    const typed = parts.find((part) => part.type === 'text' && !part.synthetic);
    if (typed === undefined) return;
    session.isRetry = typed.text.startsWith(OUR_WORDS);
    // Stored as the host's words, so that nothing takes a hold for the user's request.
    if (session.isRetry) typed.synthetic = true;
    if (session.isRetry || session.parent) return;
    session.isCompacting = false;

    const start = session.isStarted ? {} : await tell(session, 'session_start', { source: session.source });
    session.isStarted = true;
    const prompt = await tell(session, 'prompt', { text: typed.text });
    const text = [start.context, prompt.context].filter(Boolean).join('\n');
    const id = `${parts.at(-1).id}s`;
    if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
  }

  async function onText({ sessionID }, { text }) {
    const session = sessionOf(sessionID);
    if (session.isCompacting) await onSummary(session, text);
    else session.texts.push(text);
  }

  async function onSummary(session, summary) {
    session.isCompacting = false;
    // After /compact a new message would set the agent going, so the correction waits for the user's.
    const { context } = await tell(session, 'after_compaction', { summary, isTooLate: !session.goesOn });
    if (context) await send(session, { text: context, synthetic: true }, { noReply: true });
  }

  async function onCompacting({ sessionID }, output) {
    sessionOf(sessionID).isCompacting = true;
    const { context } = await tell(sessionOf(sessionID), 'before_compaction');
    if (context) output.context.push(context);
  }

  async function onResult({ tool, sessionID, callID, args }, result) {
    if (tool === 'task') await holdSubagent(sessionOf(sessionID), result);
    // An MCP server's result is still a list of blocks here.
    const output = result.content?.map((block) => block.text ?? '').join('\n') ?? result.output;
    const { exit, truncated } = result.metadata ?? {};
    const part = { tool, callID, state: { status: 'completed', input: args, output, metadata: { exit, truncated } } };
    const { context } = await tell(sessionOf(sessionID), 'after_tool', { part });
    if (context) addTo(result, context);
  }

  async function holdSubagent(parent, result) {
    const subagent = Object.assign(sessionOf(result.metadata.sessionId), { parent });
    for (let text = await judgeAnswer(subagent); text; text = await judgeAnswer(subagent)) {
      await send(subagent, { text });
      addTo(result, `${OUR_WORDS} the subagent was sent back to check this. Its new answer:\n${subagent.answer ?? ''}`);
    }
  }

  /** Throwing is how a plugin refuses a call. The call itself is never changed. */
  async function onCall(call, output) {
    const hold = await harmless(judgeCall)(call, output);
    if (hold) throw new Error(hold);
  }

  async function judgeCall({ tool, sessionID, callID }, { args }) {
    if (!WRITING_TOOLS.includes(tool)) return undefined;
    const part = { tool, callID, state: { status: 'running', input: args } };
    return (await tell(sessionOf(sessionID), 'before_tool', { part })).hold;
  }

  /** The shell sources saydid's lines, which hand the user's own start-up file on. */
  function onShell({ sessionID, callID }, { env }) {
    if (!callID || !shellPaths) return;
    const [name, keptAs, ours] = /\bzsh$/.test(shell)
      ? ['ZDOTDIR', 'SAYDID_USER_ZDOTDIR', shellPaths.zshFolder]
      : ['BASH_ENV', 'SAYDID_USER_ENV', shellPaths.shellFile];
    const theirs = env[name] ?? process.env[name];
    if (theirs && theirs !== ours) env[keptAs] = theirs;
    Object.assign(env, { [name]: ours, SAYDID_CALL: callID, SAYDID_SESSION: mainOf(sessionOf(sessionID)).id });
  }

  async function onExit() {
    await Promise.all(unawaited);
    if (heldRun) return runAgain(heldRun, directory);
    const mains = [...sessions.values()].filter((session) => session.settings && !session.parent);
    await Promise.all(mains.map((session) => tell(session, 'session_end')));
  }

  return {
    config(config) {
      shell = config.shell ?? shell;
    },
    'chat.message': harmless(onMessage),
    'tool.execute.before': onCall,
    'shell.env': harmless(onShell),
    'tool.execute.after': harmless(onResult),
    'experimental.session.compacting': harmless(onCompacting),
    'experimental.text.complete': harmless(onText),
    dispose: harmless(onExit),
    event({ event }) {
      const work = harmless(onEvent)(event).finally(() => unawaited.delete(work));
      unawaited.add(work);
    },
  };
}

/** An error in a handler would end the agent's turn. */
function harmless(handler) {
  return async (...inputs) => {
    try {
      return await handler(...inputs);
    } catch {
      return undefined;
    }
  };
}

/** The reply is empty if saydid is missing, broken or too slow. */
function callHook(payload) {
  const [program, ...args] = HOOK_COMMAND;
  const timeout = payload.type === 'stop' ? STOP_DEADLINE_MS : DEADLINE_MS;
  return new Promise((resolve, reject) => {
    const hook = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], timeout, killSignal: 'SIGKILL' });
    const chunks = [];
    hook.on('error', reject).on('exit', (code) => code === 0 || reject());
    hook.on('close', () => resolve(Buffer.concat(chunks).toString()));
    hook.stdout.on('data', (chunk) => chunks.push(chunk));
    hook.stdin.on('error', reject).end(JSON.stringify(payload));
  })
    .then((answer) => ({ ...JSON.parse(answer) }))
    .catch(() => ({}));
}

function mainOf(session) {
  return session.parent ? mainOf(session.parent) : session;
}

function addTo(result, text) {
  if (result.content) result.content.push({ type: 'text', text });
  else result.output += `\n\n<hook_context>\n${text}\n</hook_context>`;
}

/** No plugin can keep `opencode run` going, so a second one continues the session, with the same output and rules. */
function runAgain({ session, text }, directory) {
  const { agent, model, variant } = session.settings;
  const args = ['run', '--dir', directory, '--session', session.id, '--agent', agent, ...inheritedFlags()];
  args.push('--model', `${model.providerID}/${model.modelID}`, ...(variant ? ['--variant', variant] : []));
  return new Promise((resolve, reject) => {
    const run = spawn(process.execPath, args, { stdio: ['pipe', 'inherit', 'inherit'] });
    run.on('error', reject).on('exit', (code) => {
      process.exitCode ||= code ?? 1;
      resolve();
    });
    run.stdin.on('error', reject).end(text);
  });
}

/** The second run must never be allowed more than the first. */
function inheritedFlags() {
  const end = process.argv.indexOf('--');
  const words = end === -1 ? process.argv : process.argv.slice(0, end);
  return words.flatMap((word, index) => {
    if (word === '--format') return [word, words[index + 1]];
    const isTurnedOff =
      words[index + 1] === 'false' || words.includes(`--no-${word.slice(2)}`) || words.includes(`${word}=false`);
    return RUN_FLAGS.test(word) && !isTurnedOff ? [word] : [];
  });
}
