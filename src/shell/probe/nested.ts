import type { Command } from 'unbash';
import { findHazard } from './hazards.ts';
import { readScript } from './script.ts';
import { HIDDEN, type Setting } from './setting.ts';
import { findEarlyReaders, probeSite } from './sites.ts';
import { escapeSingleQuotes } from './snippets.ts';
import { assignedSubstitution, type Node, textOf } from './tree.ts';

/** The setting inside `bash -c '…'`. Behind a wrapper such as `sudo` or `docker`, the log may be out of reach. */
export function nestedBash({ name, args, prefix }: Command, setting: Setting): Setting | undefined {
  const [options, word] = args;
  const isPlainBash = /^(?:\/(?:usr\/)?bin\/)?bash$/.test(name?.text ?? '') && /^-[eul]*c$/.test(options?.text ?? '');
  // A trace prints the argument, and an assignment may set the new shell's options.
  if (!isPlainBash || setting.script.mayTrace || prefix.length > 0) return undefined;
  if (!word || !/^'[^']*'$/.test(word.text)) return undefined;

  const script = readScript(word.text.slice(1, -1));
  if (!script || findHazard(script)) return undefined;
  const outer = setting.placement;
  const placement = {
    offset: outer.offset + word.pos + 1,
    escape: (text: string): string => outer.escape(escapeSingleQuotes(text)),
  };
  return { ...setting, script, placement };
}

/**
 * Probes the end of the substitution in `x=$(a | b)` or `x=$(a || true)`.
 * Bash 5.2 lays a substitution out anew, with a probe on several lines, so nothing that has a line number may follow.
 */
export function probeSubstitution(command: Command, setting: Setting): void {
  const substitution = assignedSubstitution(command);
  if (!substitution?.text.startsWith('$(') || /<<|\n/.test(substitution.text)) return;
  const last = substitution.script.commands.at(-1);
  if (!last || last.background) return;

  const { commands, operators } =
    last.command.type === 'AndOr' ? last.command : { commands: [last.command], operators: [] };
  const final = commands.at(-1);
  const isExcused = final && operators.at(-1) === '||' && /^(?:true|:)$/.test(textOf(final, setting.script.source));
  const site = commands.at(isExcused ? -2 : -1);
  if (!site || !isFlat(site)) return;
  const inner: Setting = isExcused ? { ...setting, fate: { ...HIDDEN, fallback: 'silent' } } : setting;
  probeSite(site, inner, site.type === 'Pipeline' ? findEarlyReaders(site, inner, false) : []);
}

function isFlat(node: Node): boolean {
  if (node.type === 'Pipeline') return node.prefixes.length === 0 && node.commands.every(isFlat);
  return node.type === 'Command';
}
