import { fileURLToPath } from 'node:url';
import type { McpServer } from '@modelcontextprotocol/server';
import { findConfig } from '../app/config/on-disk.ts';
import { attempt } from '../model/attempt.ts';

const ROOTS_TIMEOUT_MS = 2000;
const PROJECT_VARIABLES = ['CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR'];

/** A host may start the server anywhere, such as in a plugin's folder. Its roots can change between calls. */
export async function projectFolder(server: McpServer): Promise<string> {
  const roots = await rootsOf(server);
  const named = PROJECT_VARIABLES.map((name) => process.env[name]).find(Boolean);
  return roots.find((root) => findConfig(root) !== undefined) ?? roots[0] ?? named ?? process.cwd();
}

/** Roots are deprecated from the protocol of 2026-07-28 on, in which a server cannot send this request. */
async function rootsOf({ server }: McpServer): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS });
    return roots.flatMap(({ uri }) => attempt(() => fileURLToPath(uri)) ?? []);
  } catch {
    return [];
  }
}
