// An X display of a test's own, with the two things that xdotool cannot do on it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import zlib from "node:zlib";

const [INTERN_ATOM, SEND_EVENT, CLIENT_MESSAGE] = [16, 25, 33];
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

function pngChunk(kind, data) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([words(data.length).swap32(), body, words(zlib.crc32(body)).swap32()]);
}

export class Screen {
  /** Its pixels are kept in a file in `folder`. */
  static async start(folder) {
    const args = ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-fbdir", folder];
    const server = spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
    const number = Number(await once(server.stdout, "data"));
    return Object.assign(new Screen(), { server, number, pixels: `${folder}/Xvfb_screen0` });
  }

  async stop() {
    if (this.server.kill()) await once(this.server, "exit");
  }

  /** Its top left corner as a PNG. The file of pixels is in the XWD format. */
  capture(width, height) {
    const xwd = fs.readFileSync(this.pixels);
    const start = xwd.readUInt32BE(0) + 12 * xwd.readUInt32BE(76);
    const stride = xwd.readUInt32BE(48);
    const rows = Buffer.alloc(height * (1 + 3 * width));
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        rows.writeUIntBE(xwd.readUIntLE(start + y * stride + 4 * x, 3), y * (1 + 3 * width) + 1 + 3 * x, 3);
    }
    return Buffer.concat([
      Buffer.from("89504e470d0a1a0a", "hex"),
      pngChunk("IHDR", Buffer.concat([words(width, height).swap32(), Buffer.from([8, 2, 0, 0, 0])])),
      pngChunk("IDAT", zlib.deflateSync(rows)),
      pngChunk("IEND", Buffer.alloc(0)),
    ]);
  }

  /** Sends what a window manager does when the close button is clicked. */
  async askToClose(window) {
    const socket = net.connect(`/tmp/.X11-unix/X${this.number}`);
    const replies = socket[Symbol.asyncIterator]();
    const ask = async (request) => {
      socket.write(request);
      return (await replies.next()).value;
    };
    const atom = async (name) => {
      const padded = Buffer.from(name.padEnd(Math.ceil(name.length / 4) * 4));
      const head = words(INTERN_ATOM | ((2 + padded.length / 4) << 16), name.length);
      return (await ask(Buffer.concat([head, padded]))).readUInt32LE(8);
    };
    // Little-endian, version 11. The greeting says how long it is.
    let greeting = await ask(words(0x6c | (11 << 16), 0, 0));
    while (greeting.length < 8 + 4 * greeting.readUInt16LE(6))
      greeting = Buffer.concat([greeting, (await replies.next()).value]);
    const event = [CLIENT_MESSAGE | (32 << 8), window, await atom("WM_PROTOCOLS")];
    const data = [await atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
    socket.write(words(SEND_EVENT | (11 << 16), window, 0, ...event, ...data));
    // An answer to a later request shows that it was sent.
    await atom("WM_PROTOCOLS");
    socket.destroy();
  }
}
