import { FAILED, failsOn, PASSED, type Reader } from '../reader.ts';

/** Build, check and clippy end with the same line. A clean clippy run cannot be told from a check. */
export const cargoBuild: Reader = {
  tool: 'cargo',
  kind: 'build',
  rules: [
    { role: 'body', pattern: /^Compiling [\w-]+ v\d+\.\d+\.\d+/ },
    { role: 'body', pattern: /^Checking [\w-]+ v\d+\.\d+\.\d+/, says: { kind: 'typecheck' } },
    { role: 'body', pattern: /^= help: for further information visit \S+\/rust-clippy\//, says: { kind: 'lint' } },
    { role: 'body', pattern: /^error\[E\d{4}\]: /, says: FAILED },
    { role: 'part', pattern: /^error: could not compile `([^`]+)`/, says: failsOn },
    { role: 'summary', pattern: /^error: failed to run custom build command for /, says: FAILED },
    { role: 'summary', pattern: /^Finished `?[\w-]+`? (?:profile )?\[[^\]]+\] target\(s\) in /, says: PASSED },
  ],
};
