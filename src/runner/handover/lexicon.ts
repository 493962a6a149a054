// The words by which a line that the rules cannot read still shows whether it acts, checks or denies.

const anyOf = (words: string): RegExp => new RegExp(String.raw`(?<![\p{L}'-])(?:${words})(?![\p{L}-])`, "iu");
/** For scripts that put no spaces between words. */
const orIn = (spaced: RegExp, unspaced: string): RegExp => new RegExp(`${spaced.source}|${unspaced}`, "iu");

export const ENGLISH = anyOf("the|are|and|should|that|with|verify|click|of|shows");

/** Small words of other languages, which mark a line as not English though it is all ASCII. */
export const FOREIGN = anyOf(
  "der|die|das|den|dem|und|im|eine?n?|mit|wird|steht|le|la|les|une|du|des|dans|el|los|las|una|que|del|por|para|il|della|het|een|yang",
);

export const VERIFY = anyOf(
  "verif(y|ies)|assert|ensures?|validates?|expect(s|ed)?|observes?|make (sure|certain)|double-check|(checks?|confirms?|sees?|note|notice) (that|if|whether)",
);

/** Verbs that make a statement of a clause. */
export const STATES = anyOf(
  "is|are|was|were|am|should|must|shall|will|ought|has|have|does|do not|can see|can be seen|sees?|remains?|stays?|becomes?|gets",
);
/** These do so too, unless they are somebody's doing or a name. */
export const HAPPENS = anyOf(
  "(?<= )(show|display|contain|include|say|equal|match)|shows|displays|contains|includes|says|reads|(re|dis)?appears?|equals|matches|succeeds|fails|loads|opens|closes|increases|decreases|exists|looks|works|persists?|indicates|requires|redirects|switches|shown|displayed|visible|listed|present",
);
export const SUBORDINATES = anyOf(
  "that|which(ever)?|whatever|whoever|who|whose|where|when|while|if|unless|until|once|so|because|whether|what|to|as",
);

export const MODAL = anyOf("should|must|shall|will|ought");
/** What only a person does, never the app. */
export const GESTURES = anyOf("click|tap|press|type|enter|fill|select|choose|tick|hover");

export const ACTS = anyOf(
  "(go|open|visit|navigate|browse|load|start|launch|return|reload|refresh|click|double-click|right-click|tap|press|hit|type|enter|fill|write|paste|select|choose|pick|tick|untick|uncheck|toggle|turn|switch|set|add|put|buy|order|purchase|pay|create|make|delete|remove|clear|edit|change|update|rename|move|drag|drop|upload|attach|download|export|import|submit|save|send|post|search|filter|sort|log|login|logout|sign|register|close|dismiss|accept|cancel|confirm|complete|finish|mark|assign|enable|disable|expand|collapse|hover|scroll|use|try|apply|check ?(out|in|off)|checkout|proceed|continue|(have|take) a look|look (at|for|in|up)|reply|leave|remember|note|input|push|attempt|access|perform|wait|find|join|get (to|through|rid))(e?s)?",
);

export const ABROAD = {
  checks: orIn(
    anyOf(
      "(über)?prüf\\p{L}*|kontrollier\\p{L}*|sicher(stellen|,? dass)|stelle? sicher|erwarte\\p{L}*|soll(te|en|ten)?|muss|müssen|zeigt|erscheint|angezeigt|sichtbar|enthält|ist|sind|" +
        "v[ée]rifi\\p{L}*|verifi\\p{L}*|assure[rz]?(-\\p{L}+)?|s'assurer|contrôle[rz]?|doit|doivent|devrait|(s')?affich[eé]\\p{L}*|apparaît|contient|est|sont|" +
        "compr[ou]e?b\\p{L}*|aseg[uú]r\\p{L}*|debe\\p{L}*|muestra|aparece|contiene|está|están|" +
        "confira|conferir|certifique-se|deve\\p{L}*|mostra|exib\\p{L}+|contém|controll[ai]\\p{L}*|assicura\\p{L}*|appare|compare|è|" +
        "controleer|verifieer|moet|toont|verschijnt|bevat|kontroller\\p{L}*|visas|vises|sprawd\\p{L}*|upewnij|powin\\p{L}*|wyświetl\\p{L}*|zkontroluj\\p{L}*|ověř\\p{L}*|" +
        "doğrula\\p{L}*|kontrol|görün\\p{L}*|провер\\p{L}*|убед\\p{L}*|должн?\\p{L}*|отобража\\p{L}*|перевір\\p{L}*|periksa|pastikan|kiểm tra|تحقق|تأكد|ודא|בדוק|जाँच\\p{L}*|सत्यापित",
    ),
    "確認|検証|表示され|验证|驗證|检查|檢查|确认|断言|显示|顯示|应该|확인|검증|표시|ตรวจสอบ",
  ),
  acts: orIn(
    anyOf(
      "öffne\\p{L}*|klick\\p{L}*|gib|geben|eingeben|wähle\\p{L}*|lege\\p{L}*|melde\\p{L}*|gehe\\p{L}*|füge\\p{L}*|lösche\\p{L}*|drücke\\p{L}*|speicher\\p{L}*|suche\\p{L}*|kaufe\\p{L}*|trage\\p{L}*|schick\\p{L}*|sende\\p{L}*|erstell\\p{L}*|änder\\p{L}*|setze\\p{L}*|schreib\\p{L}*|entfern\\p{L}*|bestell[e]n?|füll\\p{L}*|" +
        "ouvr\\p{L}+|cliqu\\p{L}+|saisi\\p{L}+|choisi\\p{L}+|ajoute\\p{L}*|alle[rz]|supprime\\p{L}*|sélectionne\\p{L}*|connecte\\p{L}*|" +
        "abr[aei]r?|haz|clic|pulsa\\p{L}*|escrib\\p{L}+|introdu\\p{L}+|añad\\p{L}+|agrega\\p{L}*|selecc?ion\\p{L}+|inicia\\p{L}*|digit[ae]\\p{L}*|adicion\\p{L}+|" +
        "apri|clicca|inserisci|aggiungi|klik|vul|voeg|kies|otwórz|kliknij|wpisz|dodaj|откр\\p{L}+|нажм?\\p{L}+|введ\\p{L}+|добав\\p{L}+|выбер\\p{L}+",
    ),
    "クリック|入力|開[くい]|選択|追加|押[すし]|点击|點擊|输入|打开|选择|添加|클릭|입력|선택",
  ),
};

export const DENIES = orIn(
  anyOf(
    "not|no|never|none|nobody|nothing|nowhere|neither|nor|without|" +
      "nicht|kein\\p{L}*|verschw\\p{L}+|pas|aucun\\p{L}*|jamais|n'\\p{L}+|dispar\\p{L}+|ningún|ningun\\p{L}|desaparec\\p{L}+|não|nenhum\\p{L}?|non|nessun\\p{L}?|niet|geen|inte|ikke|nie|не|нет|tidak|không|değil",
  ),
  "ない|ません|不|没有|沒有|않|없",
);
/** A denial that the thing is there at all, as opposed to one of something about it. */
export const IS_GONE = anyOf(
  "(is|are|be|been|was|were|gets?|got|now|stays?|remains?) (gone|removed|deleted|hidden|absent|missing|dismissed)|gone|disappears?|disappeared|vanish(es)?|go(es)? away|" +
    "(dialog|modal|popup|menu|banner) (closes|(is|should be|gets) closed|should close)|instead|rather|nowhere|" +
    "(not|no longer|never)( be)? (shown?|display(ed)?|visible|present|listed|there|appears?|exists?|sees?|seen|in|on|among)",
);
/** These start a remark that says nothing of what came before it. */
export const ASIDES = anyOf("without|when|because|if|since|unless|although|even");
/** What follows is a message's wording, in which "removed" denies nothing. */
export const SAYS = anyOf("says|saying|stating|reading|confirm(s|ing)|tells|telling|message that");

export const JOINS =
  /^(,|:|[-–—→]|[-=]>|and|but|then|so|instead|rather|e|und|aber|dann|et|mais|puis|y|pero|luego|mas|poi|maar|и|но|затем)$/;
export const GIVES_EXAMPLE = /(e\.g|such as|for example|for instance|z\.b|p\. ?ej|par exemple)/;

/** An action that a check depends on: "after reloading", "clicking the link opens…". It captures the verb. */
export const UPON = new RegExp(
  `(?:\\b(?:after|on|upon|by|that|whether)|^) ?\\b(${"click|tapp|press|typ|enter|submitt|sav|select|choos|reload|refresh|delet|remov|add|search|filter|sort|logg|sign|hover|upload|open|clos|edit|chang|tick"})ing (?=the\\b|an?\\b|on\\b|in\\b|out\\b|by\\b|for\\b|it\\b|")|\\bafter (?:reload|refresh)ing\\b`,
);
export const MUST_TRY = anyOf("(?<!not )(can|able to|possible to)(?! (not|be|see|find|read|view)\\b)");
export const MAY_TRY = anyOf(
  "can not(?! see)|(not able|unable|not possible) to|can be(?! seen)|works|working|(fails|succeeds) (with|when|for|without)",
);
export const CONDITION = anyOf("if|unless|wenn|falls|si|если");
export const ONLY_LOOKS = anyOf("wait|waits|(have|take) a look|look|find|locate|view|read|review|note|inspect");
export const POINTS = anyOf("hover\\p{L}*|mouse\\p{L}*|tooltip|scroll\\p{L}*|wait\\p{L}*|remember|note|store");
export const OPENS = anyOf("go(es)?|opens?|visits?|navigates?|starts?|launch(es)?|loads?|on");
export const NAVIGATES = anyOf(
  "go(es)?|opens?|visits?|navigat\\p{L}+|returns?|back|(re)?load\\p{L}*|refresh\\p{L}*|address|url|directly|persist\\p{L}*",
);
export const FADES = anyOf(
  "wait\\p{L}*|until|eventually|finally|soon|disappear\\p{L}*|vanish\\p{L}*|away|fades?|closes?|gone|longer|removed",
);
export const SEARCHES = anyOf("search\\p{L}*|filter\\p{L}*|find|look");
export const SIGNS_IN = anyOf("(log|sign)\\p{L}* ?-?(in|on)|login|authenticat\\p{L}+");
export const SPEAKS_OF_PAGE = anyOf(
  "url|address|path|redirect\\p{L}*|navigat\\p{L}+|title|tab|page|screen|lands?|taken",
);
export const SPEAKS_OF_FIELD = anyOf(
  "fields?|inputs?|box(es)?|values?|forms?|(pre-?)?filled|editor|drop-?down|selected|chosen|kept|keeps|saved|draft",
);
