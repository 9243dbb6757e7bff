import { SaxesParser } from 'saxes';

export interface JunitCounts {
  /** Those that ran, whether or not they passed. */
  tests: number;
  /** Failures and errors. */
  failed: number;
  skipped: number;
}

const SUITES = new Set(['testsuites', 'testsuite']);
const FAULTS = new Set(['failure', 'error']);
/** How GoogleTest and CTest mark a case that did not run. */
const NOT_RUN = new Set(['notrun', 'disabled', 'skipped']);

interface Element {
  name: string;
  attributes: Record<string, string>;
  childNames: string[];
}

/**
 * Counts the cases themselves, since tools disagree on what a suite's totals include. A suite that owns up to more
 * failures than it lists is believed. It throws if the text is not whole XML, or not a report.
 */
export function countJunit(xml: string): JunitCounts {
  const elements = listElements(xml);
  const root = elements[0]?.name ?? '';
  if (!SUITES.has(root)) throw new Error(`its root is <${root}>, not <testsuites> or <testsuite>`);

  const cases = elements.filter(({ name }) => name === 'testcase');
  const skipped = cases.filter((testCase) => isSkipped(testCase) && !hasFault(testCase)).length;
  // A suite has a fault of its own when, say, it does not load.
  const listed = elements.filter(hasFault).length;
  const failed = elements.reduce((most, element) => Math.max(most, declaredFaults(element)), listed);
  return { tests: cases.length - skipped, failed, skipped };
}

function listElements(xml: string): Element[] {
  const elements: Element[] = [];
  const open: Element[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, childNames: [] };
    open.at(-1)?.childNames.push(name);
    open.push(element);
    elements.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return elements;
}

function hasFault({ childNames }: Element): boolean {
  return childNames.some((name) => FAULTS.has(name));
}

function isSkipped({ childNames, attributes }: Element): boolean {
  return childNames.includes('skipped') || NOT_RUN.has(attributes.status ?? '');
}

function declaredFaults({ attributes: { failures, errors } }: Element): number {
  return (Number(failures) || 0) + (Number(errors) || 0);
}
