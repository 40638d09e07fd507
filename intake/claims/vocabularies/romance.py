"""What words do in a claim: the Romance languages."""

from __future__ import annotations

from ..words import Vocabulary

SPANISH = Vocabulary(
    "es",
    """
filler: ahora actualmente siempre normalmente muy mucho también ya todavía cada todos todas le les me se
self: usuario usuaria yo mi mis nuestro nuestra
the: el la los las su sus
a: un una
link place: en a al
link for: para
link as: como
link: de del con por
and: y o
stop: pero porque
not: no nunca jamás sin tampoco dejó
is: es son soy está están
is past: era fue estaba
verb have: tiene tengo tienen
verb use: usa utiliza uso usamos
verb prefer: prefiere prefiero
verb enable: activado activada !desactivado !desactivada
verb: empieza comienza termina cuesta abre cierra
one place: vive vivo reside mudó mudado
one employer: trabaja_en trabaja_para trabajo_en
one job: trabaja_como trabaja_de
one name: llama llamo nombre
one born: nació
one-name drive: conduce
many like: gusta gustan encanta encantan ama !odia !detesta
many: fue_a estuvo habla juega toca come bebe conoce aprende lee visitó viajó compró alérgico alérgica antes vivía
    vivió
attribute: favorito/favorita/preferido/preferida dirección correo profesión
several: amigo amiga colega hermano hermana hijo hija
unit age: años
label: sala habitación factura
number 2: dos tres cuatro cinco seis siete ocho nueve diez once doce
when weekday: lunes martes miércoles jueves viernes sábado/sábados domingo/domingos
when month: enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
rival colour: rojo/roja azul verde amarillo/amarilla negro/negra blanco/blanca gris
rival marital: casado/casada soltero/soltera divorciado/divorciada
rival shade: oscuro claro
rival state: abierto/abierta cerrado/cerrada
taste drink: té café
""",
)

PORTUGUESE = Vocabulary(
    "pt",
    """
filler: agora atualmente sempre normalmente muito também já ainda mais cada todos todas se
self: usuário usuária utilizador utilizadora eu meu minha nosso nossa
the: o a os as seu sua
a: um uma
link place: em no na nos nas à às ao
link for: para
link as: como
link: de do da dos das com por
and: e ou
stop: mas porque
not: não nunca jamais sem parou
is: é são sou está estão
is past: era foi
verb have: tem tenho
verb use: usa utiliza
verb prefer: prefere prefiro
verb: começa termina custa abre fecha
one place: mora moro vive reside fica mudou mudou-se
one employer: trabalha_em trabalha_na trabalha_no trabalha_para
one job: trabalha_como
one name: chama chama-se nome
one born: nasceu
one-name drive: dirige conduz
many like: gosta gosto adora ama !odeia !detesta
many: foi_a esteve fala joga toca come bebe conhece aprende lê visitou viajou comprou alérgico alérgica antes morava
    morou
attribute: favorito/favorita/preferido/preferida endereço profissão
several: amigo amiga colega irmão irmã filho filha
unit age: anos
label: sala quarto fatura
number 2: dois/duas três quatro cinco seis sete oito nove dez onze doze
when weekday: segunda* terça* quarta* quinta* sexta* sábado* domingo*
when month: janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
rival colour: vermelho/vermelha azul verde amarelo/amarela preto/preta branco/branca cinza
rival marital: casado/casada solteiro/solteira divorciado/divorciada
rival shade: escuro claro
rival state: aberto/aberta fechado/fechada
taste drink: chá café
""",
)

FRENCH = Vocabulary(
    "fr",
    """
filler: maintenant désormais actuellement toujours très beaucoup aussi encore chaque tous toutes pas plus se s il elle
self: utilisateur utilisatrice je j mon ma mes nous notre
the: le la les l son sa ses
a: un une
link place: à au aux en dans sur sous chez
link for: pour
link as: comme
link: de du des d avec par
and: et ou
stop: mais car parce
not: ne n jamais sans aucun aucune
is: est sont suis
is past: était
verb have: a ai ont possède
verb use: utilise utilisons
verb prefer: préfère
verb enable: activé activée !désactivé !désactivée
verb: commence termine coûte ouvre ferme tourne
one place: habite vit réside trouve a_déménagé a_lieu
one employer: travaille_chez travaille_pour
one job: travaille_comme
one name: appelle nom
one born: né née
one-name workplace: travaille_à
one-name drive: conduit
many like: aime adore apprécie !déteste
many: allé allée été parle joue mange boit connaît apprend lit visité acheté allergique autrefois habitait
attribute: préféré/préférée/favori/favorite adresse métier
several: ami amie collègue frère sœur fils fille
unit age: ans
label: salle chambre facture
number 2: deux trois quatre cinq six sept huit neuf dix onze douze
when weekday: lundi* mardi* mercredi* jeudi* vendredi* samedi* dimanche*
when month: janvier février mars avril mai juin juillet août septembre octobre novembre décembre
rival colour: rouge bleu/bleue vert/verte jaune noir/noire blanc/blanche gris/grise
rival marital: marié/mariée célibataire divorcé/divorcée
rival shade: sombre clair
rival state: ouvert/ouverte fermé/fermée
taste drink: thé café
""",
)

ITALIAN = Vocabulary(
    "it",
    """
filler: ora adesso attualmente sempre molto anche ancora più ogni tutti si
self: utente io mio mia nostro nostra
the: il lo la i gli le l suo sua
a: un uno una
link place: a al alla alle all in nel nella su sul sulla
link for: per
link as: come
link: di del della dell da con
and: e o
stop: ma perché
not: non mai senza nessun smesso
is: è sono
is past: era
verb have: ha ho hanno
verb use: usa utilizza
verb prefer: preferisce preferisco
verb: inizia comincia finisce costa apre chiude
one place: vive vivo abita abito risiede trova trasferito trasferita
one employer: lavora_per lavora_da lavora_presso lavora_alla
one job: lavora_come
one name: chiama chiamo nome
one born: nato nata
one-name workplace: lavora_a lavora_in
one-name drive: guida
many like: piace piacciono ama adora !odia !detesta
many: stato stata andato andata parla gioca suona mangia beve conosce impara legge visitato comprato allergico
    allergica viveva
attribute: preferito/preferita indirizzo
several: amico amica collega fratello sorella figlio figlia
unit age: anni
label: sala stanza fattura
number 2: due tre quattro cinque sei sette otto nove dieci undici dodici
when weekday: lunedì martedì mercoledì giovedì venerdì sabato domenica
when month: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
rival colour: rosso/rossa blu verde giallo/gialla nero/nera bianco/bianca grigio/grigia
rival marital: sposato/sposata celibe/nubile divorziato/divorziata
rival shade: scuro chiaro
rival state: aperto/aperta chiuso/chiusa
taste drink: tè caffè
""",
)
