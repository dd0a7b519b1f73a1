/** An effect, and its params' values as `--set` text. One left out has its default. */
export interface Step {
  effect: Protocol.Effect;
  settings: Protocol.Settings;
}

/** Everything that determines one picture. Lengths are in points. */
export interface Scene {
  steps: Step[];
  subject: string;
  size: Protocol.Pair;
  scale: number;
  padding: number;
  time: number;
  touch: Protocol.Pair;
  touchAge: number;
  clampsEdges: boolean;
}

/** Premultiplied, with the top row first. */
export type Pixels = ImageData | ImageBitmap;

/** Where programs and pictures come from. A key changes whenever what it stands for does. */
export interface Assets {
  programKey(effect: Protocol.Effect): string;
  program(effect: Protocol.Effect): Promise<Protocol.Program>;
  pictureKey(id: string): string;
  /** Scaled to cover `pixels`, or without that as it is. */
  picture(id: string, pixels?: Protocol.Pair): Promise<Pixels>;
}

/** In pixels, from the view's top left. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Texture {
  texture: WebGLTexture;
  width: number;
  height: number;
}

export as namespace GPU;
