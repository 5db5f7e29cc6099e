// Text that outlasts a reload: the progress, for the device, and the screens, for one tab.

/** One key of a Web Storage area. Where the browser forbids storage, the text lasts until a reload. */
class StoredText {
  /** The text as this tab last read or wrote it. */
  private cached = "";
  private isBlocked = false;

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly key: string,
  ) {}

  read(): string {
    try {
      if (!this.isBlocked) this.cached = window[this.area].getItem(this.key) ?? "";
    } catch {
      this.isBlocked = true;
    }
    return this.cached;
  }

  /** Writes only a change, so that a tab which merely renders never overwrites the work of another. */
  write(text: string): void {
    if (text === this.cached) return;
    this.cached = text;
    try {
      window[this.area].setItem(this.key, text);
    } catch {
      this.isBlocked = true;
    }
  }
}

/** It is read before each action, since another tab may have changed it. */
export const storedProgress = new StoredText("localStorage", "ajedrecista.progress");
export const storedSession = new StoredText("sessionStorage", "ajedrecista.session");
