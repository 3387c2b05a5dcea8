<?php
// Objects, closures and library calls, as in a web page: parses a template and renders records.
interface Node {
    public function render(array $scope): string;
}

final class Text implements Node {
    public function __construct(private string $text) {}
    public function render(array $scope): string { return $this->text; }
}

final class Field implements Node {
    public function __construct(private array $path, private array $filters) {}
    public function render(array $scope): string {
        foreach ($this->path as $key) $scope = $scope[$key] ?? '';
        foreach ($this->filters as $filter) $scope = $filter($scope);
        return (string)$scope;
    }
}

final class Loop implements Node {
    public function __construct(private string $list, private array $body) {}
    public function render(array $scope): string {
        $text = '';
        foreach ($scope[$this->list] as $item)
            foreach ($this->body as $node) $text .= $node->render(['it' => $item] + $scope);
        return $text;
    }
}

function parse(array &$tokens): array {
    $filters = ['escape' => htmlspecialchars(...), 'title' => ucwords(...),
                'money' => fn($cents) => sprintf('%d.%02d', intdiv($cents, 100), $cents % 100)];
    $nodes = [];
    while (($token = array_shift($tokens)) !== null && $token !== '{end}') {
        $words = explode(' ', trim($token, '{}'));
        $first = array_shift($words);
        $nodes[] = match (true) {
            $token[0] !== '{' => new Text($token),
            $first === 'each' => new Loop($words[0], parse($tokens)),
            default => new Field(explode('.', $first), array_map(fn($w) => $filters[$w], $words)),
        };
    }
    return $nodes;
}

const TEMPLATE = '<h1>{shop title}</h1>{each items}<li id="{it.id}">{it.name title escape}: ' .
    '{it.price money} at {shop}</li>{end}';

for ($turn = 0; $turn < $argv[1]; $turn++) {
    $sum = 0;
    for ($page = 0; $page < 200; $page++) {
        $items = [];
        for ($id = $page; $id < $page + 40; $id++)
            $items[] = ['id' => $id, 'name' => "nuts & bolts $id", 'price' => $id * 7919 % 5000];
        usort($items, fn($a, $b) => $a['price'] <=> $b['price']);
        $tokens = preg_split('/(\{.*?\})/', TEMPLATE, -1,
                             PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY);
        foreach (parse($tokens) as $node)
            $sum += strlen($node->render(['shop' => "shop $turn", 'items' => $items]));
    }
    echo $sum, "\n";
}
