type Fields = Record<string, unknown>;

let count = 0;

/** Each record is a second later than the one made before it. */
export function record(type: string, fields: Fields = {}): Fields {
  count += 1;
  const timestamp = new Date(Date.UTC(2026, 0, 1, 0, 0, count)).toISOString();
  return {
    parentUuid: null,
    cwd: '/shop',
    sessionId: 's1',
    version: '2.1.50',
    type,
    uuid: `u${count}`,
    timestamp,
    ...fields,
  };
}

export function user(content: unknown, fields: Fields = {}): Fields {
  return record('user', { message: { role: 'user', content }, ...fields });
}

export function says(text: string, fields: Fields = {}): Fields {
  return record('assistant', { message: { role: 'assistant', content: [{ type: 'text', text }] }, ...fields });
}

export function call(id: string, name: string, input: Fields, fields: Fields = {}): Fields {
  return record('assistant', { message: { content: [{ type: 'tool_use', id, name, input }] }, ...fields });
}

export function result(id: string, content: string, { isError, ...fields }: Fields = {}): Fields {
  return user([{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], fields);
}

export function tool(name: string, input: Fields, content: string, fields: Fields = {}): Fields[] {
  const id = `t${count}`;
  return [call(id, name, input), result(id, content, fields)];
}

export function bash(command: string, content: string, fields: Fields = {}): Fields[] {
  return tool('Bash', { command }, content, fields);
}

export function inBackground(command: string, taskId: string): Fields[] {
  return bash(
    command,
    `Command running in background with ID: ${taskId}. Output is being written to: /t/${taskId}.output`,
  );
}
