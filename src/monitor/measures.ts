import { hashText } from './embedding/hash.ts';

/** What decides whether a step raises an alarm, under any profile. */
export interface Measures {
  /** What the task's criticality adds to a risk. */
  lean: number;
  /** The classifier's, in the order of `FEATURES`. An older version stored fewer. */
  features: number[];
  /** For each signal that fired: `signalCode` of its name, and what is held against its threshold. */
  urgencies: [code: number, urgency: number][];
}

const PRECISION = 10_000;

/** Measures hold numbers only, so that they can be kept for ever. */
export function signalCode(name: string): number {
  return hashText(name);
}

/** Values are rounded before they are judged, so that stored measures give the verdict that the live step got. */
export function rounded(value: number): number {
  return Math.round(value * PRECISION) / PRECISION;
}

export function packMeasures({ lean, features, urgencies }: Measures): number[] {
  return [lean, features.length, ...features, ...urgencies.flat()];
}

export function unpackMeasures([lean = 0, count = 0, ...rest]: number[]): Measures {
  const urgencies: Measures['urgencies'] = [];
  for (let at = count; at + 1 < rest.length; at += 2) urgencies.push([rest[at] ?? 0, rest[at + 1] ?? 0]);
  return { lean, features: rest.slice(0, count), urgencies };
}
