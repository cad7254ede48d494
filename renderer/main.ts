import { mount } from 'svelte';
import './ui/theme.css';
import App from './App.svelte';
import { onMenu } from './shell/menu';
import { onUndoKeys } from './shell/undo-keys';
import { connect } from './state/session.svelte';

connect(onMenu);
window.addEventListener('keydown', onUndoKeys);
mount(App, { target: document.body });
