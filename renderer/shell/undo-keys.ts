import { act, session } from '../state/session.svelte';

function stepOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): 'undo' | 'redo' | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  if (key.toLowerCase() === 'z') return shiftKey ? 'redo' : 'undo';
  return key.toLowerCase() === 'y' ? 'redo' : undefined;
}

/** Undo and redo act on the typing in a field while there is any, and otherwise on the Project. */
export function onUndoKeys(event: KeyboardEvent): void {
  const step = stepOf(event);
  if (!step || event.defaultPrevented) return;
  event.preventDefault();
  const isTyping = document.activeElement?.matches(':read-write') && document.queryCommandEnabled(step);
  if (isTyping) document.execCommand(step);
  else if (session.state[step]) void act(step, {});
}
