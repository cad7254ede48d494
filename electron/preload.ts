import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Reply, WindowEvent } from './api';
import type { Bridge } from './bridge';

const waiting = new Map<number, (reply: Reply<never>) => void>();
let lastId = 0;

// Replies share a channel with events, unlike those of `invoke`, so a new state always arrives before its reply.
ipcRenderer.on('reply', (_, id: number, reply: Reply<never>) => {
  waiting.get(id)?.(reply);
  waiting.delete(id);
});

function ask(kind: string, name: string, args: unknown, ticket?: number): Promise<Reply<never>> {
  return new Promise((resolve) => {
    // Ids start from the clock, so that a reply to a page that has since reloaded matches none.
    lastId = Math.max(lastId + 1, Date.now() * 1000);
    ipcRenderer.send('request', { id: lastId, kind, name, args, ticket });
    waiting.set(lastId, resolve);
  });
}

contextBridge.exposeInMainWorld('fitbench', {
  command: (name, args) => ask('command', name, args),
  query: (name, args, ticket) => ask('query', name, args, ticket),
  action: (name, args) => ask('action', name, args),
  openDropped: (file) => ask('drop', webUtils.getPathForFile(file), null),
  withdraw: (ticket) => ipcRenderer.send('withdraw', ticket),
  cancel: () => ipcRenderer.send('cancel'),
  typingFinished: (left) => ipcRenderer.send('typingFinished', left),
  listen: (listener) => {
    ipcRenderer.on('event', (_, event: WindowEvent) => listener(event));
    ipcRenderer.send('listen');
  },
} satisfies Bridge);
