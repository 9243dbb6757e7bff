/** What hosts add to a prompt, or send in the place of one. */
const HOST_BLOCK = /<(hook_context|system-reminder|task-notification|subagent_notification)\b[\s\S]*?(?:<\/\1>|$)/g;
/** A stop that was held comes back as a prompt: under a label, or bare among other hooks' words. */
const HOOK_TEXT = /^(?:<hook_prompt\b|\w*Stop hook )|(?:^|\n)saydid: /;

/** The part of a prompt that the user wrote, which may be none. */
export function usersWords(prompt: string): string {
  const text = prompt.replace(HOST_BLOCK, '').trim();
  return HOOK_TEXT.test(text) ? '' : text;
}
