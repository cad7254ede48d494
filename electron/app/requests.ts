import { ipcMain } from 'electron';
import { z } from 'zod';
import { InputError } from '../../core/notice/notice';
import { runAction } from '../actions/actions';
import type { Outcome } from '../api';
import { outcomeOf } from '../engine/outcome';
import { openFile } from './opening';
import { isOwnPage } from './pages';
import { type ProjectWindow, projectWindows } from './project-window';

const requestSchema = z.object({
  id: z.number(),
  kind: z.enum(['command', 'query', 'action', 'drop']),
  name: z.string(),
  args: z.unknown(),
  ticket: z.number().optional(),
});
type PageRequest = z.infer<typeof requestSchema>;
const unenteredSchema = z.object({ text: z.string(), reason: z.string() }).optional();

function carryOut(
  window: ProjectWindow,
  { kind, name, args, ticket }: PageRequest,
): Promise<Outcome<unknown>> {
  if (kind === 'command' || kind === 'query') return window.engine.schedule.ask({ kind, name, args }, ticket);
  return outcomeOf(() => {
    if (kind === 'action') return runAction(window, name, args);
    if (!name) throw new InputError('That is not a file on this computer. Save it first, then drop it here.');
    return openFile(window, name);
  });
}

/** Hears only the top frame of a project window, and only messages of the right shape. */
function hear<Message>(
  channel: string,
  schema: z.ZodType<Message>,
  listener: (window: ProjectWindow, message: Message) => unknown,
): void {
  ipcMain.on(channel, ({ sender, senderFrame }, message: unknown) => {
    const window = [...projectWindows].find(({ browser }) => browser.webContents === sender);
    const { success, data } = schema.safeParse(message);
    if (window && success && senderFrame === sender.mainFrame && isOwnPage(senderFrame.url))
      listener(window, data);
  });
}

export function answerPages(): void {
  hear('request', requestSchema, async (window, request) => {
    const outcome = await carryOut(window, request);
    window.send('reply', request.id, { ...outcome, revision: window.engine.state.revision });
  });
  hear('withdraw', z.number(), (window, ticket) => window.engine.schedule.withdraw(ticket));
  hear('cancel', z.undefined(), (window) => window.engine.cancel());
  hear('typingFinished', unenteredSchema, (window, left) => window.typingFinished(left));
  hear('listen', z.undefined(), (window) => window.greet());
}
