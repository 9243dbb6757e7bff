import { escapeControls } from '../../model/redact.ts';

/** Why a file is not used. It quotes nothing from the file. */
export function whyUnaccepted({ file = 'saydid.yaml', isEdited }: { file?: string; isEdited?: boolean }): string {
  const state = isEdited ? 'has changed since it was accepted' : 'has not been accepted';
  return `${escapeControls(file)} ${state}, so its checks, targets and settings are not in use.`;
}
