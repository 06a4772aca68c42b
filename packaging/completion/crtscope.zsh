#compdef crtscope
# The program works out the words; this hands them to zsh.
local -a lines offers
local result=1
lines=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
offers=("${(@)${(@)${(@)lines[2,-1]//:/\\:}/%$'\t'/}/$'\t'/:}")
compset -P 1 '--*='
_describe crtscope offers && result=0
case $lines[1] in
files) _files && result=0 ;;
folders) _files -/ && result=0 ;;
esac
return result
