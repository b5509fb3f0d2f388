// The slips that are planted. The word pairs are model-written, apart from the product's own list.
import { pick, random } from "../random.ts";

/** The paragraph with one slip in it, or undefined if it has no place for that kind. */
type Plant = (paragraph: string) => string | undefined;

export const SENSITIVE = ["某某禁药", "赌球网站", "ABC计划"];

const WORDS = `安详=安祥 按照=安照 包含=包函 抱怨=报怨 报复=抱复 毕竟=必竟 部署=布署 苍白=仓白 吵架=炒架 沉默=沉漠
  冲动=冲懂 凑合=凑和 耽误=担误 到底=倒底 烦躁=烦燥 仿佛=仿拂 分辨=分辩 敷衍=敷演 感慨=感概 告诉=告述 忽然=乎然
  既然=即然 急躁=急燥 寂寞=寂莫 家具=家俱 尽管=仅管 究竟=究竞 决定=绝定 咳嗽=咳漱 朦胧=蒙胧 明白=名白 难道=难到
  脾气=皮气 漂亮=飘亮 勉强=免强 热闹=热脑 时候=时侯 收拾=收十 舒服=舒付 伺候=伺侯 虽然=随然 坦白=坦百 委屈=委曲
  温柔=温揉 羡慕=羡幕 消息=消悉 笑话=笑活 兴奋=兴愤 休息=修息 眼睛=眼晴 已经=以经 应该=因该 犹豫=犹予 招呼=招乎
  知道=知到 自己=自已 仔细=仔西 肩膀=肩傍 喉咙=喉笼 尴尬=尴尴 颤抖=颤斗 模糊=模湖 疲惫=疲备 轮廓=轮阔 角落=脚落`;
const IDIOMS = `莫名其妙=莫明其妙 不知所措=不知所错 迫不及待=迫不急待 不由自主=不由自住 无可奈何=无可耐何 一如既往=一如即往
  心不在焉=心不在嫣 小心翼翼=小心奕奕 若无其事=若无其是 理直气壮=理直气状 不约而同=不约而通 目瞪口呆=目瞪口待
  自言自语=自言自雨 垂头丧气=锤头丧气 无精打采=无精打彩 恍然大悟=恍然大误 千方百计=千方百记 胡思乱想=胡思乱响
  不以为然=不已为然 乱七八糟=乱七八遭 一模一样=一摸一样 理所当然=理所当燃 毫不犹豫=豪不犹豫 若有所思=若有所私
  兴高采烈=兴高彩烈 心平气和=心平气合 情不自禁=情不自尽 大惊小怪=大惊小拐 津津有味=斤斤有味 面面相觑=面面相去
  走投无路=走头无路 一本正经=一本正劲 不可思议=不可思义 斩钉截铁=斩丁截铁 提心吊胆=提心掉胆 咬牙切齿=咬牙切尺`;
const DOUBLED = /的|了|在|他们|我们|已经|因为|但是|可是|没有|一个|时候|然后|就|也|把|这个|什么/g;
const CONTACTS = [
  () => `加群${10_000_000 + random(89_999_999)}`,
  () => `QQ：${100_000_000 + random(899_999_999)}`,
  () => `电话138${10_000_000 + random(89_999_999)}`,
  () => "详见www.example.com",
  () => "https://example.org/book/12",
  () => "微信 inkline_2020",
  () => "写信到writer@example.net",
  () => `ＶＸ：ｂｏｏｋ${random(900) + 100}`,
];
const HALF_WIDTH: Record<string, string> = { "，": ",", "？": "?", "！": "!", "：": ":", "；": ";" };

/** Changes one of the places that `pattern` matches. */
function at(pattern: RegExp, change: (found: string) => string): Plant {
  return (paragraph) => {
    const places = [...paragraph.matchAll(pattern)];
    if (!places.length) return undefined;
    const { index, 0: found } = pick(places);
    return paragraph.slice(0, index) + change(found) + paragraph.slice(index + found.length);
  };
}

function miswriting(pairs: string): Plant {
  const wrong = new Map(pairs.split(/\s+/).map((pair) => pair.split("=") as [string, string]));
  return at(new RegExp([...wrong.keys()].join("|"), "g"), (right) => wrong.get(right) ?? right);
}

export const PLANTS: Record<string, Plant> = {
  "A miswritten word": miswriting(WORDS),
  "A miswritten idiom": miswriting(IDIOMS),
  "A doubled word": at(DOUBLED, (word) => word + word),
  // After a doubled syllable or 然, and between a common verb and a degree, the author's 地 and 得 are surely particles.
  "的 for 地 or 得": at(
    /(?<=\1(\p{sc=Han})|然)地(?=\p{sc=Han})|(?<=[跑走说笑哭写做看吃睡长过想打气急吓累])得(?=很|太|非常|十分|真|那么|这么|更|不)/gu,
    () => "的",
  ),
  "A half-width mark": at(/(?<=\p{sc=Han})[，？！：；]/gu, (mark) => HALF_WIDTH[mark] ?? mark),
  "A mark without its pair": at(/[“”《》（）「」]/g, () => ""),
  "A contact or a link": at(/。/g, () => `。${pick(CONTACTS)()}。`),
  "A word from the author's list": at(/，/g, () => `，${pick(SENSITIVE)}，`),
};
