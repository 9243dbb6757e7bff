/** Content is not in the format that a rule needs. The message is that rule's `actual`. */
export class Unreadable extends Error {}
