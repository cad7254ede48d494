import { mount } from 'svelte';
import '../ui/theme.css';
import Manual from './Manual.svelte';

mount(Manual, { target: document.body });
