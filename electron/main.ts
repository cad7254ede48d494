import { app } from 'electron';
import { startApp } from './app/start';

// Unpackaged, the first word that is no switch names the app's own folder.
const words = process.argv.slice(1);
if (!app.isPackaged)
  words.splice(
    words.findIndex((word) => !word.startsWith('-')),
    1,
  );

void startApp(words);
