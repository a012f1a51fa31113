import { Keyboard, Moon, Sun } from "lucide-react";

import { setTheme, visit } from "./state/actions";
import { update, useStore } from "./state/store";
import { IconButton } from "./ui/IconButton";

const TABS = [
  ["life", "Life"],
  ["octopus", "Octopus"],
  ["bingo", "Bingo"],
] as const;

export function Header() {
  const shown = useStore((state) => state.subject);
  const dark = useStore((state) => state.dark);
  return (
    <header>
      <img src="icon.svg" alt="" width={28} height={28} />
      <nav aria-label="Systems">
        {TABS.map(([subject, title]) => (
          <button key={subject} aria-current={subject === shown} onClick={() => visit(subject)}>
            {title}
          </button>
        ))}
      </nav>
      <IconButton
        icon={Keyboard}
        label="Keys"
        keys="?"
        className="wide-only"
        onClick={() => update({ helping: true })}
      />
      <IconButton
        icon={dark ? Sun : Moon}
        label={dark ? "Light theme" : "Dark theme"}
        onClick={() => setTheme(!dark)}
      />
    </header>
  );
}
