import type { CheckResult } from '../../model/gate.ts';
import type { Screen, Style } from '../screen.ts';
import { safeLine } from '../text.ts';
import { type Mark, markOf, remarkOn } from './wording.ts';

const MARK_WIDTH = 9;
const INDENT = ' '.repeat(2 + MARK_WIDTH);
const STYLES: Record<Mark, Style> = { passed: 'green', failed: 'red', unknown: 'yellow', waived: 'cyan' };

/** A check that passed takes a line. Any other has its expected and actual values one above the other. */
export function renderChecks(checks: readonly CheckResult[], screen: Screen): string[] {
  return checks.flatMap((check) => {
    const mark = markOf(check);
    const label = `  ${screen.paint(STYLES[mark], mark.padEnd(MARK_WIDTH))}`;
    const [name, expected, actual] = [safeLine(check.name), safeLine(check.expected), safeLine(check.actual)];
    const remark = remarkOn(check);
    const aside = remark === undefined ? '' : ` ${screen.paint('yellow', `(${remark})`)}`;
    if (mark === 'passed') {
      const values = expected === actual ? `${actual}, as expected` : `expected ${expected}; actual ${actual}`;
      return screen.hang(label, `${name}  ${screen.paint('dim', values)}${aside}`);
    }
    return [
      ...screen.hang(label, screen.paint('bold', name) + aside),
      ...screen.hang(`${INDENT}${screen.paint('dim', 'expected')}  `, expected),
      ...screen.hang(`${INDENT}${screen.paint('dim', 'actual')}    `, actual),
    ];
  });
}
