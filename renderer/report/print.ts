import { flushSync, mount } from 'svelte';
import type { Report } from '../../core/report/document';
import { charactersAcross, textWidth } from '../../core/report/paper';
import Blocks from '../blocks/Blocks.svelte';
import { allDrawn } from '../blocks/drawing';
import type { Picture } from '../charts/draw';
import '../ui/theme.css';
import './document.css';
import './print.css';

const restoreNumbers = (_: string, value: { nonFinite?: unknown } | null): unknown =>
  typeof value?.nonFinite === 'string' ? Number(value.nonFinite) : value;

/** Settles when the page is ready to print. */
async function setReport(json: string): Promise<void> {
  const { title, blocks, digits, paper, tableStyle } = JSON.parse(json, restoreNumbers) as Report;
  document.title = title;
  document.documentElement.style.setProperty('--running-title', `"${CSS.escape(title.slice(0, 90))}"`);
  document.body.classList.toggle('apa', tableStyle === 'APA');
  document.body.style.width = `${textWidth(paper)}pt`;
  // Charts measure their text, so the font must be there first.
  await document.fonts.load('1em Inter', `a${title}`);
  mount(Blocks, {
    target: document.body,
    props: { blocks, digits, across: charactersAcross(paper), paper: true },
  });
  flushSync();
  await allDrawn();
  // Laying the page out starts the loading of any further fonts.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}

/** A PNG of the picture, as a data URL. */
async function drawPicture(json: string): Promise<string> {
  const { svg, width, height, zoom } = JSON.parse(json) as Picture & { zoom: number };
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement('canvas');
  canvas.width = Math.round(width * zoom);
  canvas.height = Math.round(height * zoom);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

Object.assign(window, { setReport, drawPicture });
