import { namesFailure, type Reader } from '../reader.ts';

export const goVet: Reader = {
  tool: 'go',
  kind: 'lint',
  rules: [
    { role: 'body', pattern: /^vet: ([^\s:]+\.go):\d+:\d+: /, says: namesFailure },
    {
      role: 'body',
      cue: '.go:',
      pattern:
        /^([^\s:]+\.go):\d+:\d+: (?:unreachable code|self-assignment|struct field tag|the cancel function|\S+ (?:format %|call (?:has|needs) |arg list ends)|.*(?: lock by value| copies lock| unkeyed fields))/,
      says: namesFailure,
    },
  ],
};
