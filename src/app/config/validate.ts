import * as z from 'zod';
import { quote } from '../../content/values.ts';
import { configError, type KeyPath, type Mistake, type Written } from './mistakes.ts';
import { nearestKey } from './suggest.ts';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list (with "- " before each item)',
  object: 'lines of "key: value"',
  record: 'lines of "key: value"',
};

/** Throws `bad_config`, with every mistake in it. */
export function validate<Value>(schema: z.ZodType<Value>, written: Written): Value {
  const result = schema.safeParse(written.value, { error: explainIssue });
  if (!result.success) throw configError(written, mistakesOf(result.error.issues, []));
  return result.data;
}

export function findMistakes(schema: z.ZodType, value: unknown): Mistake[] {
  return mistakesOf(schema.safeParse(value, { error: explainIssue }).error?.issues ?? [], []);
}

/** Our words for the issues that have none of their own. Undefined keeps zod's. */
function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return explainType(issue.expected, issue.input);
    case 'invalid_value':
      return `Write one of: ${issue.values.join(', ')}.`;
    case 'unrecognized_keys':
      return explainUnknownKey(
        issue.keys[0] ?? '',
        issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [],
      );
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'This is empty. Fill it in, or remove it.';
      return `Write a number ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}.`;
    case 'invalid_union':
      return explainUnion(issue.errors);
    default:
      return undefined;
  }
}

function explainType(expected: string, input: unknown): string {
  const wanted = TYPE_NAMES[expected] ?? expected;
  if (input === undefined || input === null) return `This needs a value. Write ${wanted}.`;
  if (expected === 'string' && typeof input !== 'object') return 'This must be text. Put it in quotes.';
  return `Write ${wanted} here.`;
}

function explainUnknownKey(key: string, known: string[]): string {
  if (/^\w+:\S/.test(key)) return 'Put a space after the colon.';
  const nearest = nearestKey(key, known);
  return `Unknown key. ${nearest ? `Did you mean ${quote(nearest)}?` : `The keys here are: ${known.join(', ')}.`}`;
}

/** Used where the value has the type of no alternative. The first is the usual one. */
function explainUnion([first]: z.core.$ZodIssue[][]): string | undefined {
  return first?.[0]?.message;
}

function mistakesOf(issues: z.core.$ZodIssue[], parent: KeyPath): Mistake[] {
  const mistakes = issues.flatMap((issue): Mistake[] => {
    const path = [...parent, ...issue.path];
    if (issue.code === 'unrecognized_keys') return [{ path: [...path, issue.keys[0] ?? ''], message: issue.message }];
    if (issue.code === 'invalid_key') return mistakesOf(issue.issues, path);
    const meant = issue.code === 'invalid_union' ? issue.errors.find(isOfRightType) : undefined;
    return meant ? mistakesOf(meant, path) : [{ path, message: issue.message }];
  });
  // A misspelt key also leaves its mapping without a condition. That is one mistake.
  return mistakes.filter(({ path }) => !mistakes.some((other) => isInside(other.path, path)));
}

function isOfRightType(issues: z.core.$ZodIssue[]): boolean {
  return !issues.some((issue) => {
    if (issue.path.length > 0) return false;
    if (issue.code === 'invalid_union') return !issue.errors.some(isOfRightType);
    return issue.code === 'invalid_type' || issue.code === 'invalid_value';
  });
}

function isInside(inner: KeyPath, outer: KeyPath): boolean {
  return inner.length > outer.length && outer.every((key, index) => key === inner[index]);
}
