import { claudeCode } from './claude-code/reader.ts';
import { codex } from './codex/reader.ts';
import { geminiCli } from './gemini-cli/reader.ts';
import type { HostReader } from './host-reader.ts';
import { openCode } from './opencode/reader.ts';

export const READERS: readonly HostReader[] = [claudeCode, codex, geminiCli, openCode];
