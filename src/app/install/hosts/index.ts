import type { Host } from '../../../model/session.ts';
import type { HostSetup } from '../types.ts';
import { claudeCodeSetup } from './claude-code.ts';
import { codexSetup } from './codex.ts';
import { geminiCliSetup } from './gemini-cli.ts';
import { opencodeSetup } from './opencode.ts';

export const HOST_SETUPS: Record<Host, HostSetup> = {
  'claude-code': claudeCodeSetup,
  codex: codexSetup,
  'gemini-cli': geminiCliSetup,
  opencode: opencodeSetup,
};
