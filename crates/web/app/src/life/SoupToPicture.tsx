import { ImageIcon } from "lucide-react";

import { dismissAbout, load, openImage } from "../state/actions";
import { setTyped, useTyped } from "../state/store";

export function SoupToPicture() {
  const word = useTyped("word");
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        load({ type: "word", word });
      }}
    >
      <div className="stack">
        <label className="field">
          <span>A soup that turns into a word</span>
          <input
            type="text"
            placeholder="Your name"
            autoComplete="off"
            value={word}
            onChange={({ target }) => {
              setTyped({ word: target.value });
              dismissAbout("word");
            }}
          />
        </label>
        <div className="row even">
          <label className="button">
            <ImageIcon size={16} /> Or an image
            <input
              type="file"
              accept="image/*"
              onChange={({ target }) => {
                if (target.files?.[0]) void openImage(target.files[0]);
                // So that the same file can be picked again.
                target.value = "";
              }}
            />
          </label>
          <button className="button primary" disabled={!word.trim()}>
            Find the soup
          </button>
        </div>
      </div>
    </form>
  );
}
