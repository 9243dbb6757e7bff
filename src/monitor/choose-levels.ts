import { type Level, PATTERNS, type Pattern, type Recovery } from '../model/monitor.ts';
import type { Profile } from './profile.ts';

/** Fewer recoveries than this say nothing of a level. */
const MIN_RECOVERIES = 5;
const RARELY = 1 / 3;
/** It takes two runs with false alarms at a level to rule it out, but only one where a person named the right level. */
const FALSE_ALARM_WEIGHT = 0.5;

/** What a person said of the level in one run. */
export interface Opinion {
  pattern: Pattern;
  /** 0 if there was no intervention. */
  given: Level;
  /** 0 if none was needed. */
  wanted: Level;
}

type Outcome = Pick<Recovery, 'level' | 'patterns' | 'worked'>;

/** The first and the highest level for each pattern where experience speaks against the usual ones. */
export function chooseLevels(recoveries: readonly Outcome[], opinions: readonly Opinion[]): Profile['levels'] {
  const chosen = PATTERNS.flatMap((pattern) => {
    const outcomes = recoveries.filter(({ patterns }) => patterns.includes(pattern));
    const said = opinions.filter((opinion) => opinion.pattern === pattern);
    // A nudge cannot say which decision was broken.
    const usualFirst = pattern === 'contradiction' ? 2 : 1;
    const max = highestLevel(outcomes, said);
    const first = Math.min(skipsNudge(outcomes, said) ? 2 : usualFirst, max) as Level;
    return first === usualFirst && max === 4 ? [] : [[pattern, { first, max }] as const];
  });
  return chosen.length > 0 ? Object.fromEntries(chosen) : undefined;
}

/** A nudge is always left: whether to raise an alarm at all is the detector's choice. */
function highestLevel(outcomes: readonly Outcome[], opinions: readonly Opinion[]): Level {
  const ruledOut = ([2, 3, 4] as const).find((level) => isTooStrong(level, opinions));
  if (ruledOut !== undefined) return (ruledOut - 1) as Level;
  // A lower level that fails still leads on to the next. A restart that fails has only thrown work away.
  return rarelyWorks(4, outcomes) ? 3 : 4;
}

function isTooStrong(level: Level, opinions: readonly Opinion[]): boolean {
  const against = opinions.reduce((sum, opinion) => sum + objection(level, opinion), 0);
  const inFavour = opinions.filter(({ wanted }) => wanted >= level).length;
  return against >= 1 && against > inFavour;
}

function objection(level: Level, { given, wanted }: Opinion): number {
  if (wanted === 0) return given === level ? FALSE_ALARM_WEIGHT : 0;
  return wanted < level && level <= given ? 1 : 0;
}

/** No run starts above a challenge, because an agent is told what is wrong before its work is discarded. */
function skipsNudge(outcomes: readonly Outcome[], opinions: readonly Opinion[]): boolean {
  const forMore = opinions.filter(({ given, wanted }) => given <= 1 && wanted >= 2).length;
  const forLess = opinions.filter(({ wanted }) => wanted <= 1).length;
  if (forMore > forLess) return true;
  return rarelyWorks(1, outcomes) && !rarelyWorks(2, outcomes);
}

function rarelyWorks(level: Level, outcomes: readonly Outcome[]): boolean {
  const tried = outcomes.filter((outcome) => outcome.level === level);
  return tried.length >= MIN_RECOVERIES && tried.filter(({ worked }) => worked).length < RARELY * tried.length;
}
