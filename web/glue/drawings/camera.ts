// Pan and zoom, by dragging, the wheel, two fingers or the keyboard.

const [LEAST_SCALE, MOST_SCALE] = [0.1, 3];
/** A first sight of a graph is never smaller than can be read. */
const LEGIBLE_SCALE = 0.7;

export class Camera {
  private x = 0;
  private y = 0;
  private scale = 1;
  private readonly pointers = new Map<number, DOMPoint>();

  constructor(
    private readonly frame: HTMLElement,
    private readonly scene: SVGSVGElement,
  ) {
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), this.inFrame(event));
    });
    frame.addEventListener("pointerdown", (event) => this.pointers.set(event.pointerId, this.inFrame(event)));
    frame.addEventListener("pointermove", this.drag.bind(this));
    for (const type of ["pointerup", "pointercancel", "pointerleave"] as const) {
      frame.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    frame.addEventListener("keydown", this.press.bind(this));
  }

  zoom(factor: number, about = new DOMPoint(this.frame.clientWidth / 2, this.frame.clientHeight / 2)): void {
    const ratio = Math.min(Math.max(this.scale * factor, LEAST_SCALE), MOST_SCALE) / this.scale;
    this.scale *= ratio;
    this.pan((about.x - this.x) * (1 - ratio), (about.y - this.y) * (1 - ratio));
  }

  fit(least = LEAST_SCALE): void {
    const [width, height] = [this.scene.width.baseVal.value, this.scene.height.baseVal.value];
    const { clientWidth, clientHeight } = this.frame;
    this.scale = Math.max(Math.min(clientWidth / width, clientHeight / height, 1.15), least);
    [this.x, this.y] = [(clientWidth - width * this.scale) / 2, Math.max((clientHeight - height * this.scale) / 2, 0)];
    this.pan(0, 0);
  }

  start(first: Element | null): void {
    this.fit(LEGIBLE_SCALE);
    if (first) this.show(first);
  }

  /** Brings an element of the scene to the middle, unless it is in sight. */
  show(part: Element): void {
    const [inner, outer] = [part.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    if (inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    this.pan((outer.left + outer.right - inner.left - inner.right) / 2, (outer.top + outer.bottom - inner.top - inner.bottom) / 2);
  }

  private pan(right: number, down: number): void {
    [this.x, this.y] = [this.x + right, this.y + down];
    this.scene.style.transform = new DOMMatrix().translate(this.x, this.y).scale(this.scale).toString();
  }

  private drag(event: PointerEvent): void {
    const [from, to] = [this.pointers.get(event.pointerId), this.inFrame(event)];
    if (from === undefined) return;
    const other = [...this.pointers.values()].find((it) => it !== from);
    this.pointers.set(event.pointerId, to);
    if (other === undefined) this.pan(to.x - from.x, to.y - from.y);
    else this.zoom(Math.hypot(to.x - other.x, to.y - other.y) / Math.hypot(from.x - other.x, from.y - other.y) || 1, other);
  }

  private press(event: KeyboardEvent): void {
    const steps: Partial<Record<string, [number, number, number]>> = {
      ArrowLeft: [60, 0, 1], ArrowRight: [-60, 0, 1], ArrowUp: [0, 60, 1], ArrowDown: [0, -60, 1],
      "+": [0, 0, 1.25], "=": [0, 0, 1.25], "-": [0, 0, 0.8],
    };
    const step = steps[event.key];
    if (step === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.pan(step[0], step[1]);
    this.zoom(step[2]);
  }

  private inFrame({ clientX, clientY }: MouseEvent): DOMPoint {
    const { left, top } = this.frame.getBoundingClientRect();
    return new DOMPoint(clientX - left, clientY - top);
  }
}
