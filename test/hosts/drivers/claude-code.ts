import { type Driver, DUMMY_KEY } from '../harness/driver.ts';
import { SERVER_URL } from '../harness/isolation.ts';
import { writeFiles } from '../harness/session.ts';

const EVERYTHING = ['Bash', 'Write', 'Edit', 'Read', 'Agent', 'mcp__saydid'];
const FULL_CONTEXT = 985_000;

export const claudeCode: Driver = {
  host: 'claude-code',
  program: 'claude',

  configure({ home, project }, rules) {
    const toRule = (start: string): string => `Bash(${start}:*)`;
    const permissions = { allow: rules?.allow.map(toRule) ?? EVERYTHING, deny: rules?.deny.map(toRule) };
    writeFiles(home, {
      '.claude/settings.json': { permissions },
      '.claude.json': {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      },
    });
    return {
      ANTHROPIC_BASE_URL: SERVER_URL,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Otherwise a command that overruns is moved to the background, and not killed.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
      DISABLE_AUTOUPDATER: '1',
      // On a busy machine it would otherwise start without saydid's tools.
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '120000',
      MCP_CONNECT_TIMEOUT_MS: '120000',
    };
  },
  promptArguments: (prompt, isResumed) => [
    ...['-p', prompt, '--output-format', 'stream-json', '--verbose'],
    ...(isResumed ? ['--continue'] : []),
  ],

  shell: (command) => ({ tool: 'Bash', input: { command } }),
  shellWithTimeout: (command) => ({ tool: 'Bash', input: { command, timeout: 5000 } }),
  writeFile: (path, content) => ({ tool: 'Write', input: { file_path: path, content } }),
  callSaydid: (tool, input) => ({ tool: `mcp__saydid__${tool}`, input }),

  async compact(session, { prompt, work, summary, after }) {
    session.model.summary = `<analysis>I went through it all.</analysis>\n<summary>\n${summary}\n</summary>`;
    // The host keeps the newest messages as they are, so two more calls push the work out of them.
    const later = [this.shell('ls'), { ...this.shell('pwd'), inputTokens: FULL_CONTEXT }];
    await session.prompt(prompt, [work, ...later, ...after]);
  },
};
