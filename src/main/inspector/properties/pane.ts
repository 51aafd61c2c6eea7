// Adapts Tweakpane, which makes the inspector's controls, to the dock's shadow root.

import { Pane, type TpPluginBundle } from 'tweakpane';

const styled = new WeakSet<ShadowRoot>();

/** Tweakpane with its styles in the shadow root around its container. By itself it leaves them in the page's head. */
export class ShadowPane extends Pane {
  override registerPlugin({ css, ...bundle }: TpPluginBundle): void {
    const root = this.element.getRootNode();
    if (css && root instanceof ShadowRoot && !styled.has(root)) {
      styled.add(root);
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
    }
    super.registerPlugin(bundle);
  }
}
