// Starts the front page's live picture once the page is up. Without WebGL, the still picture under it stays.
import('./demo.js').then(({ startDemo }) => startDemo(document.querySelector('canvas')!)).catch(console.warn);
