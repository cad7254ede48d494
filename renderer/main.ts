import { mount } from 'svelte';
import './ui/theme.css';
import App from './App.svelte';
import { onMenu } from './shell/menu';
import { connect } from './state/session.svelte';

connect(onMenu);
mount(App, { target: document.body });
