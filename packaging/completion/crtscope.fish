# The program works out the words; this hands them to fish.
function __crtscope_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct | string unescape)
    set -l flag (string match -r -- '^--[^=]*=' "$typed")
    set -l value (string replace -r -- '^--[^=]*=' '' "$typed")
    set -l lines ($words[1] --complete $words[2..-1] "$typed" 2>/dev/null)
    set -l offers $lines[2..-1]
    switch "$lines[1]"
        case files
            set -a offers (__fish_complete_path "$value")
        case folders
            set -a offers (__fish_complete_directories "$value")
    end
    string join \n -- "$flag"$offers
end

complete -c crtscope -f -a '(__crtscope_complete)'
