import { app } from 'electron';
import { preparePages } from './app/pages';
import { ProjectWindow } from './app/project-window';
import { answerPages } from './app/requests';
import { Engine } from './engine/engine';

const engine = new Engine();
answerPages();
app.on('window-all-closed', () => app.quit());
void preparePages().then(() => new ProjectWindow(engine));
