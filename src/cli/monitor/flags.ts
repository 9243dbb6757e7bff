import { InvalidArgumentError } from 'commander';

const SHARE = /^(\d+(?:\.\d+)?|\.\d+) ?(%?)$/;

/** Reads `2%` or `0.02`. A bare 0.5 or more could be meant either way, so it is refused. */
export function parseShare(text: string): number {
  const [, amount, percent] = SHARE.exec(text.trim()) ?? [];
  const share = Number(percent ? `${amount}e-2` : amount);
  if (share < (percent ? 1 : 0.5)) return share;
  throw new InvalidArgumentError('Give a percentage below 100 with its sign, such as 2% or 0.5%.');
}

export function parseStep(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number. Steps count from 0.');
  return Number(text);
}

export function parseLevel(text: string): number {
  if (/^[0-4]$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give 0 (none), 1 (nudge), 2 (challenge), 3 (roll back) or 4 (restart).');
}
