import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../../model/session.ts';
import { quoteWord } from '../../../shell/quote.ts';
import { CLAUDE_CODE, GEMINI_CLI } from '../../guard/shell/wrapping.ts';
import { opencodeStandIn } from './opencode.ts';
import type { Scene, StandIn } from './types.ts';

const CALL = 'call_1';

const claudeCode: StandIn = {
  stage(scene) {
    const { id, folder, script, output, exitCode, message } = scene;
    const row = (type: string, uuid: string, content: object): object => ({
      type,
      uuid,
      sessionId: id,
      cwd: folder,
      message: { role: type, content: [content] },
    });
    const result = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
    const caller = store(scene, [
      row('assistant', '1', { type: 'tool_use', id: CALL, name: 'Bash', input: { command: script } }),
      row('user', '2', { type: 'tool_result', tool_use_id: CALL, content: result, is_error: exitCode !== 0 }),
    ]);
    return sharedEvents(caller, script, { stdout: output, stderr: '' }, message);
  },
  shell: ({ id, script }, shellFile) => ({
    script: `. ${quoteWord(shellFile)}${CLAUDE_CODE.before}${quoteWord(script)}${CLAUDE_CODE.after}/dev/null`,
    env: { CLAUDE_CODE_SESSION_ID: id },
  }),
  holding: /"decision":"block"/,
};

const codex: StandIn = {
  stage(scene) {
    const { id, folder: cwd, script, output, exitCode, message } = scene;
    const status = exitCode === 0 ? 'completed' : 'failed';
    const run = { command: ['bash', '-lc', script], cwd, status, exit_code: exitCode, aggregated_output: output };
    const caller = store(scene, [
      { type: 'session_meta', payload: { id, cwd } },
      { type: 'event_msg', payload: { type: 'item_completed', item: { type: 'CommandExecution', id: CALL, ...run } } },
    ]);
    return sharedEvents(caller, script, output, message);
  },
  shell: ({ id, script }, shellFile) => ({
    script,
    env: { BASH_ENV: shellFile, CODEX_THREAD_ID: id, CODEX_TOOL_CALL_ID: CALL },
  }),
  holding: /"decision":"block"/,
};

const geminiCli: StandIn = {
  stage(scene) {
    const { id, script, output, exitCode, message } = scene;
    const text = `Output: ${output}${exitCode === 0 ? '' : `\nExit Code: ${exitCode}`}`;
    const [name, args] = ['run_shell_command', { command: script }];
    const result = [{ functionResponse: { id: CALL, name, response: { output: text } } }];
    const caller = store(scene, [
      { sessionId: id, projectHash: id, startTime: new Date().toISOString(), kind: 'main' },
      { id: '1', type: 'gemini', content: '', toolCalls: [{ id: CALL, name, args, status: 'success', result }] },
    ]);
    const call = { tool_name: name, tool_input: args, tool_response: { llmContent: text } };
    return {
      start: { ...caller, hook_event_name: 'SessionStart' },
      afterTool: { ...caller, hook_event_name: 'AfterTool', timestamp: new Date().toISOString(), ...call },
      stop: { ...caller, hook_event_name: 'AfterAgent', prompt_response: message },
    };
  },
  shell: ({ script }, shellFile) => ({
    script: `_bgpids_file=/dev/null\n(\n${GEMINI_CLI.before}${script}${GEMINI_CLI.after}`,
    env: { BASH_ENV: shellFile },
  }),
  holding: /"decision":"deny"/,
};

export const STAND_INS: Record<Host, StandIn> = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  opencode: opencodeStandIn,
};

/** Writes the transcript, and gives the fields that every event has. */
function store({ id, folder }: Scene, rows: readonly object[]): object {
  const file = join(folder, `${id}.jsonl`);
  const timestamp = new Date().toISOString();
  writeFileSync(file, rows.map((row) => `${JSON.stringify({ timestamp, ...row })}\n`).join(''));
  return { session_id: id, cwd: folder, transcript_path: file };
}

/** In the names that Claude Code and Codex share. */
function sharedEvents(
  caller: object,
  command: string,
  response: unknown,
  message: string,
): ReturnType<StandIn['stage']> {
  const call = { tool_name: 'Bash', tool_use_id: CALL, tool_input: { command }, tool_response: response };
  return {
    start: { ...caller, hook_event_name: 'SessionStart' },
    afterTool: { ...caller, hook_event_name: 'PostToolUse', ...call },
    stop: { ...caller, hook_event_name: 'Stop', last_assistant_message: message },
  };
}
