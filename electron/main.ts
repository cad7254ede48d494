import { app } from 'electron';

const isWord = (text: string): boolean => !text.startsWith('-');

// Unpackaged, the first word names the app's own folder.
const args = process.argv.slice(1);
if (!app.isPackaged) args.splice(args.findIndex(isWord), 1);
const words = args.filter(isWord);
const asked = args.findIndex(
  (text) => ['--help', '--version'].includes(text) || (text === words[0] && ['run', 'help'].includes(text)),
);

// Chromium starts only once this module has loaded. Switches before the command are its own,
// as is the `--` that fitbench.cmd puts there.
if (asked >= 0) await (await import('./app/command-line')).runWithoutWindow(args.slice(asked));
else (await import('./app/start')).startApp(words);
